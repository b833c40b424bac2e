#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;

namespace fraudlens {

/// A message along the edge of a window, which blocks nothing.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// The banner of the window, or of the dialog, that holds `widget`.
    static Banner& above(const QWidget* widget);

    void showProblem(const QString& text);
    void showNotice(const QString& text);
    /// Empty while hidden.
    [[nodiscard]] QString text() const;

private:
    void present(const QString& text, const char* look);

    QLabel* label_;
    QTimer fade_; ///< A notice goes by itself; a problem stays.
};

} // namespace fraudlens

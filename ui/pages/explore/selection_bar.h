#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace fraudlens {

class Exploration;
class ExpressionEdit;
class Workspace;

/// The selection as chips and as text, its figures, and what can be done with it.
class SelectionBar : public QFrame {
    Q_OBJECT

public:
    explicit SelectionBar(Workspace& workspace);

signals:
    /// Models or a rule have begun to run on the selection.
    void comparisonStarted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QWidget* makeUses();
    void showSelection();
    void showChips();
    void showFigures();
    void exportRows();

    Workspace& workspace_;
    Exploration& exploration_;
    QBoxLayout* chips_;
    ExpressionEdit* text_;
    QLabel* figures_;
    QWidget* whileTyping_;
    QPushButton* undo_;
    QPushButton* redo_;
    QPushButton* clear_;
    QWidget* uses_;
};

} // namespace fraudlens

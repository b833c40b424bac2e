#pragma once

#include "core/explore/entity_view.h"
#include "ui/workspace/desk.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace fraudlens {

class TimelineView;
class Workspace;

/// One case: why it was raised, what is known of its card, and its note.
class CasePanel : public QWidget {
    Q_OBJECT

public:
    explicit CasePanel(Workspace& workspace);

    /// By its place in the desk's cases.
    void showCase(std::size_t place);
    [[nodiscard]] std::int64_t shown() const { return shown_; }

signals:
    void noteEntered();

protected:
    void hideEvent(QHideEvent* /*event*/) override { storeNote(); }

private:
    void showState();
    void showDetails(const CaseDetails& details);
    void storeNote();
    [[nodiscard]] std::optional<std::size_t> place() const;

    Desk& desk_;
    std::int64_t shown_ = 0;
    EntityName entityShown_;
    QLabel* title_;
    QLabel* reasons_;
    QLabel* earlier_;
    QComboBox* entity_;
    TimelineView* timeline_;
    QLineEdit* note_;
};

} // namespace fraudlens

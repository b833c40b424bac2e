#pragma once

#include "core/explain/segments.h"
#include "core/thresholds/tested_rows.h"
#include "ui/pages/parts/outcomes.h"
#include "ui/workspace/background_job.h"

#include <QWidget>

#include <array>

class QPushButton;

namespace fraudlens {

class ReasonsPanel;
class RowsView;
class Workspace;

/// The rows behind each cell of the confusion matrix, and the selected row's reasons.
class RowsTab : public QWidget {
public:
    explicit RowsTab(Workspace& workspace);

    void showOutcome(Outcome outcome);
    void showRow(Row row);
    void showSegment(const std::shared_ptr<const Segments>& segments, std::uint32_t place,
                     std::optional<Outcome> outcome);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void choose(std::optional<Outcome> outcome, bool costliestFirst);
    void refresh();
    void showCounts(const Confusion& counts);

    Workspace& workspace_;
    std::optional<Outcome> outcome_ = Outcome::Caught; ///< Unset lists every row.
    std::array<QPushButton*, outcomeCells.size()> cells_{};
    QPushButton* all_;
    QPushButton* costliest_;
    QWidget* choices_;
    RowsView* rows_;
    ReasonsPanel* reasons_;
    std::tuple<const void*, Policy, std::optional<Outcome>> listed_;
    std::shared_ptr<const Segments> segments_; ///< Null unless only one of them is listed.
    std::uint32_t segment_ = 0;
    QPushButton* segmentChip_;
    BackgroundJob countJob_;
};

} // namespace fraudlens

#pragma once

#include "core/explain/segments.h"
#include "ui/workspace/background_job.h"

#include <QWidget>

class QComboBox;

namespace fraudlens {

class GridTable;
class Workspace;

/// Where does the model work, and where does it not?
class SegmentsTab : public QWidget {
    Q_OBJECT

public:
    explicit SegmentsTab(Workspace& workspace);

signals:
    /// No outcome asks for all its rows.
    void segmentChosen(const std::shared_ptr<const fraudlens::Segments>& segments,
                       std::uint32_t place, std::optional<fraudlens::Outcome> outcome);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listChoices();
    void refresh();

    Workspace& workspace_;
    QComboBox* by_;
    GridTable* table_;
    std::vector<SegmentBy> choices_;
    std::shared_ptr<const TestedRows> tested_;
    std::shared_ptr<const Segments> segments_; ///< Null while they are being made.
    std::vector<std::uint32_t> places_;
    BackgroundJob job_;
};

} // namespace fraudlens

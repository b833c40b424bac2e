#pragma once

#include "core/explain/card_timeline.h"

#include <QWidget>

class QLabel;

namespace fraudlens {

class ChartView;
class GridTable;

/// A card's recent rows, and the other cards that share its device or address.
class TimelineView : public QWidget {
public:
    TimelineView();
    void clear();
    void setTimeline(const CardTimeline& timeline);

private:
    ChartView* chart_;
    QLabel* shared_;
    GridTable* rows_;
};

} // namespace fraudlens

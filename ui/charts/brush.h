#pragma once

#include "ui/charts/chart_frame.h"

class QPainter;

namespace fraudlens {

/// A press on a plot, which becomes a drag across a range or a box once it has moved far enough.
class Brush {
public:
    /// What it has passed over.
    struct Sweep {
        PlotBox box;
        PlotPoint tolerance; ///< What a hand can tell apart.
        bool finished = false;
    };

    Brush(QPointF start, Qt::Orientations along) : start_(start), end_(start), along_(along) {}

    void moveTo(QPointF end);
    [[nodiscard]] bool isDrag() const { return dragged_; }
    [[nodiscard]] Sweep sweep(const ChartFrame& frame, bool finished) const;
    void paint(QPainter& painter, const ChartFrame& frame, const QColor& colour) const;

private:
    QPointF start_;
    QPointF end_;
    Qt::Orientations along_;
    bool dragged_ = false;
};

} // namespace fraudlens

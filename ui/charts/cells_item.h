#pragma once

#include "ui/charts/chart_frame.h"

#include <QGraphicsItem>

namespace fraudlens {

/// Draws Cells, for which QtCharts has no series.
class CellsItem : public QGraphicsItem {
public:
    CellsItem(Cells cells, const ChartFrame& frame, QGraphicsItem* chart);

    [[nodiscard]] QRectF boundingRect() const override { return frame_.plot; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    [[nodiscard]] int lines() const {
        return static_cast<int>(cells_.colours.size()) / cells_.columns;
    }
    /// Of a place that is counted in cells from the top left.
    [[nodiscard]] QPointF pixelAt(double column, double line) const;

    Cells cells_;
    ChartFrame frame_;
};

} // namespace fraudlens

#include "ui/charts/cells_item.h"

#include <QImage>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace fraudlens {

CellsItem::CellsItem(Cells cells, const ChartFrame& frame, QGraphicsItem* chart)
    : QGraphicsItem(chart), cells_(std::move(cells)), frame_(frame) {
    // QtCharts has its grid at 2 and its series from 4.
    setZValue(2.5);
}

QPointF CellsItem::pixelAt(double column, double line) const {
    const PlotBox& box = cells_.box;
    return frame_.pixel({std::lerp(box.low.x, box.high.x, column / cells_.columns),
                         std::lerp(box.high.y, box.low.y, line / lines())});
}

void CellsItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                      QWidget* /*widget*/) {
    constexpr std::size_t mostRectangles = 2000;
    if (cells_.colours.size() <= mostRectangles) {
        for (int line = 0; line < lines(); ++line) {
            for (int column = 0; column < cells_.columns; ++column) {
                const QRectF cell(pixelAt(column, line), pixelAt(column + 1, line + 1));
                painter->fillRect(cell.adjusted(0.5, 0.5, -0.5, -0.5),
                                  QColor::fromRgba(cells_.colours[line * cells_.columns + column]));
            }
        }
        return;
    }
    QImage image(cells_.columns, lines(), QImage::Format_ARGB32);
    std::ranges::copy(cells_.colours, reinterpret_cast<QRgb*>(image.bits()));
    // An export's limits may cut some of it off.
    const QRectF target(pixelAt(0, 0), pixelAt(cells_.columns, lines()));
    const auto cellAt = [&](QPointF pixel) {
        const PlotPoint point = frame_.point(pixel);
        const PlotBox& box = cells_.box;
        return QPointF((point.x - box.low.x) / (box.high.x - box.low.x) * cells_.columns,
                       (box.high.y - point.y) / (box.high.y - box.low.y) * lines());
    };
    painter->drawImage(target, image,
                       QRectF(cellAt(target.topLeft()), cellAt(target.bottomRight())));
}

} // namespace fraudlens

#include "ui/charts/brush.h"

#include <QApplication>
#include <QPainter>

namespace fraudlens {

void Brush::moveTo(QPointF end) {
    end_ = end;
    const QPointF moved = end_ - start_;
    dragged_ |= QPointF(along_.testFlag(Qt::Horizontal) ? moved.x() : 0,
                        along_.testFlag(Qt::Vertical) ? moved.y() : 0)
                    .manhattanLength() > QApplication::startDragDistance() / 2.0;
}

Brush::Sweep Brush::sweep(const ChartFrame& frame, bool finished) const {
    const QRectF passed = QRectF(start_, end_).normalized();
    return {{frame.point(passed.bottomLeft()), frame.point(passed.topRight())},
            frame.unitsPerPixel(),
            finished};
}

void Brush::paint(QPainter& painter, const ChartFrame& frame, const QColor& colour) const {
    if (!dragged_) {
        return;
    }
    QRectF passed = QRectF(start_, end_).normalized();
    if (!along_.testFlag(Qt::Vertical)) {
        passed.setTop(frame.plot.top());
        passed.setBottom(frame.plot.bottom());
    }
    QColor inside = colour;
    inside.setAlphaF(0.15F);
    painter.save();
    painter.setPen(colour);
    painter.setBrush(inside);
    painter.drawRect(passed & frame.plot);
    painter.restore();
}

} // namespace fraudlens

#include "ui/charts/series_layer.h"

#include <QPaintEngine>
#include <QPainter>

namespace fraudlens {
namespace {

QPolygonF pixelsOf(std::span<const PlotPoint> points, const ChartFrame& frame) {
    QPolygonF pixels;
    for (const PlotPoint& point : points) {
        if (!std::isnan(point.x) && !std::isnan(point.y)) {
            pixels.push_back(frame.pixel(point));
        }
    }
    return pixels;
}

void fillOutline(QPainter& painter, const QPolygonF& outline, QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(outline);
    painter.setBrush(Qt::NoBrush);
}

void strokeLine(QPainter& painter, const QPolygonF& pixels, const QPen& pen) {
    painter.setPen(pen);
    if (pen.style() != Qt::SolidLine || painter.paintEngine()->type() != QPaintEngine::Raster) {
        painter.drawPolyline(pixels);
        return;
    }
    // Pixel by pixel, a long jagged path takes many times as long as its pieces.
    for (qsizetype end = 1; end < pixels.size(); ++end) {
        painter.drawLine(pixels[end - 1], pixels[end]);
    }
}

} // namespace

void paintSeries(QPainter& painter, const ChartFrame& frame, const ChartSpec& spec,
                 const ChartStyle& style) {
    painter.save();
    painter.setBrush(Qt::NoBrush);
    for (const Band& band : spec.bands) {
        fillOutline(painter, pixelsOf(band.outline, frame), style.ink(band.colour), 0.18F);
    }
    for (const Line& line : spec.lines) {
        QPolygonF pixels = pixelsOf(line.points, frame);
        const QColor colour = style.ink(line.colour, line.faint);
        if (line.filled && !pixels.empty()) {
            pixels.push_front(frame.pixel({line.points.front().x, 0}));
            pixels.push_back(frame.pixel({line.points.back().x, 0}));
            fillOutline(painter, pixels, colour, 0.4F);
        }
        strokeLine(painter, pixels,
                   QPen(colour, line.width, line.style, Qt::RoundCap, Qt::RoundJoin));
    }
    painter.restore();
}

} // namespace fraudlens

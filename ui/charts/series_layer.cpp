#include "ui/charts/series_layer.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

#include <cmath>

namespace fraudlens {
namespace {

/// Room around the plot for the width of a line that runs along its edge.
constexpr double seriesMargin = 3;

QValueAxis* addPixelAxis(QChart& chart, Qt::Alignment side, double length) {
    auto* axis = new QValueAxis;
    axis->setRange(0, length);
    axis->setVisible(false);
    chart.addAxis(axis, side);
    return axis;
}

QAbstractSeries* makeSeries(const Line& line, const ChartFrame& frame, const QRectF& area,
                            const ChartStyle& style) {
    const auto place = [&](PlotPoint point) {
        const QPointF pixel = frame.pixel(point);
        return QPointF(pixel.x() - area.left(), area.bottom() - pixel.y());
    };
    QList<QPointF> points;
    for (const PlotPoint& point : line.points) {
        if (!std::isnan(point.x) && !std::isnan(point.y)) {
            points.push_back(place(point));
        }
    }
    QColor colour = style.ink(line.colour, line.faint);
    auto* upper = new QLineSeries;
    upper->replace(points);
    if (!line.filled) {
        upper->setPen(QPen(colour, line.width, line.style, Qt::RoundCap, Qt::RoundJoin));
        return upper;
    }
    auto* lower = new QLineSeries;
    lower->replace({place({line.points.front().x, 0}), place({line.points.back().x, 0})});
    auto* filled = new QAreaSeries(upper, lower);
    upper->setParent(filled);
    lower->setParent(filled);
    filled->setPen(QPen(colour, line.width));
    colour.setAlphaF(0.4F);
    filled->setBrush(colour);
    return filled;
}

} // namespace

void paintSeries(QPainter& painter, const ChartFrame& frame, std::span<const Line> lines,
                 const ChartStyle& style) {
    if (lines.empty()) {
        return;
    }
    const QRectF area =
        frame.plot.adjusted(-seriesMargin, -seriesMargin, seriesMargin, seriesMargin);
    const QRectF whole({0, 0}, area.size());
    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    QChart chart;
    chart.legend()->hide();
    chart.setBackgroundVisible(false);
    QValueAxis* const across = addPixelAxis(chart, Qt::AlignBottom, area.width());
    QValueAxis* const up = addPixelAxis(chart, Qt::AlignLeft, area.height());
    for (const Line& line : lines) {
        if (line.points.size() > 1) {
            QAbstractSeries* const series = makeSeries(line, frame, area, style);
            chart.addSeries(series);
            series->attachAxis(across);
            series->attachAxis(up);
        }
    }
    scene.addItem(&chart);
    chart.setGeometry(whole);
    chart.setPlotArea(whole);
    chart.layout()->activate();
    // QtCharts draws a dashed line as a path, which it fills with whatever brush it finds.
    painter.save();
    painter.setBrush(Qt::NoBrush);
    scene.render(&painter, area, whole);
    painter.restore();
}

} // namespace fraudlens

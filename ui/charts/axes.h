#pragma once

#include "ui/charts/chart_frame.h"

#include <QPointF>
#include <QString>

#include <vector>

class QAbstractAxis;
class QAbstractSeries;
class QChart;

namespace fraudlens {

/// Gives a chart its two axes with their grid, and its plot what they leave of the room.
class Axes {
public:
    Axes(QChart& chart, const ChartSpec& spec, const ChartStyle& style, const QRectF& room);

    [[nodiscard]] const ChartFrame& frame() const { return frame_; }
    /// The point as a series holds it: the same, but that named rows count downwards and that a
    /// range too wide or narrow for QtCharts is rescaled.
    [[nodiscard]] QPointF coordinates(PlotPoint point) const;
    /// Hands the series to the chart.
    void add(QAbstractSeries* series) const;
    /// For once the chart is laid out.
    void hideBorder() const;

private:
    struct Label {
        double position = 0;
        QString html;
    };

    void setPlot(const QRectF& plot);
    /// These two also take their labels' room from the sides of the plot.
    [[nodiscard]] std::vector<Label> fitYLabels(QFont& font);
    [[nodiscard]] std::vector<Label> fitXLabels();
    [[nodiscard]] QAbstractAxis* addAxis(Qt::Orientation orientation, std::vector<Label> labels,
                                         const QFont& font) const;

    QChart& chart_;
    const ChartSpec& spec_;
    const ChartStyle& style_;
    QRectF room_;
    ChartFrame frame_;
    PlotPoint factor_;
    QAbstractAxis* x_ = nullptr;
    QAbstractAxis* y_ = nullptr;
};

} // namespace fraudlens

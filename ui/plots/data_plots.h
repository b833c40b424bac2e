#pragma once

#include "core/workflow/open_data.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// Both classes overlaid, each scaled to its own total.
[[nodiscard]] ChartSpec histogramPlot(const Histogram& histogram, const QString& name,
                                      const Dataset& data);
[[nodiscard]] QString histogramHover(const Histogram& histogram, const Dataset& data, double x);

/// The rate of positives for each of the first `most` values, or their rows if there is no label.
[[nodiscard]] ChartSpec categoryPlot(std::span<const CategoryBar> bars, const QString& name,
                                     const Dataset& data, std::size_t most);

/// Whichever of those suits the feature.
[[nodiscard]] ChartSpec featurePlot(const OpenData& open, std::size_t feature,
                                    std::size_t mostBars);
[[nodiscard]] QString featureHover(const OpenData& open, std::size_t feature, PlotPoint point);

[[nodiscard]] ChartSpec balancePlot(const OpenData& open);
[[nodiscard]] ChartSpec overTimePlot(const OpenData& open);

/// An axis of named rows, the first at the top; row `index` lies at y = −index.
[[nodiscard]] Axis namedRows(const QStringList& names);
[[nodiscard]] Block rowBar(std::size_t index, double from, double to, const QColor& colour);

/// Days since 1970 show as dates, other times as days or in their own unit.
[[nodiscard]] Axis timeAxis(const Dataset& data, double from, double to);
[[nodiscard]] double timePosition(const Dataset& data, double time);

} // namespace fraudlens

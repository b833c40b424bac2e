#pragma once

#include "core/workflow/open_data.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// Both classes overlaid, each scaled to its own total, and missing values in a bar of their own.
/// `behind` has the same bins, and is drawn faint.
[[nodiscard]] ChartSpec histogramPlot(const Histogram& histogram, const QString& name,
                                      const Dataset& data, const Histogram* behind = nullptr);

/// The rate of positives along a column, with its range.
[[nodiscard]] ChartSpec ratePlot(const Histogram& histogram, const QString& name,
                                 const Dataset& data, const Histogram* behind = nullptr);
inline constexpr std::size_t mostRateBands = 24;

struct BarsLook {
    bool rates = true;    ///< Of positives; otherwise each bar's share of the rows.
    bool upright = false; ///< Side by side, as suits hours and weekdays.
    bool ranges = false;
    bool narrow = false; ///< The bars then leave more of the width to their figures.
    std::span<const CategoryBar> behind; ///< The same bars, drawn faint.
};
[[nodiscard]] ChartSpec barsPlot(std::span<const CategoryBar> bars, const QString& name,
                                 const Dataset& data, const BarsLook& look);

/// The labels of the class balance's bars: 0, 1 and, if the file has such rows, `noLabel`.
[[nodiscard]] std::vector<std::uint8_t> classesShown(const RowTotals& whole);
[[nodiscard]] ChartSpec balancePlot(const OpenData& open, const RowTotals& totals);

[[nodiscard]] ChartSpec overTimePlot(const OpenData& open, const Histogram& histogram,
                                     const Histogram* behind = nullptr);

/// An axis of named rows, the first at the top; row `index` lies at y = −index.
[[nodiscard]] Axis namedRows(const QStringList& names);
[[nodiscard]] Block rowBar(std::size_t index, double from, double to, const QColor& colour);

/// Days since 1970 show as dates, other times as days or in their own unit.
[[nodiscard]] Axis timeAxis(const Dataset& data, double from, double to);
[[nodiscard]] double timePosition(const Dataset& data, double time);

} // namespace fraudlens

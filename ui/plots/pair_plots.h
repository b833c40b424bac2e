#pragma once

#include "core/explore/correlations.h"
#include "core/workflow/open_data.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// The negatives as a density and each positive as a point, or a grid of rates.
[[nodiscard]] ChartSpec pairPlot(const OpenData& open, const PairView& view);

/// The column and line of the cell at a point of that chart.
[[nodiscard]] std::optional<std::array<std::size_t, 2>> pairCellAt(const PairLayout& layout,
                                                                   PlotPoint point);
[[nodiscard]] QString pairHover(const OpenData& open, const PairView& view, PlotPoint point);

/// Of the first columns; the cell of two lies at (x, −y).
inline constexpr std::size_t mostMappedColumns = 24;
[[nodiscard]] ChartSpec correlationPlot(const OpenData& open, const Correlations& correlations);

} // namespace fraudlens

#pragma once

#include "ui/charts/axes.h"

#include <functional>
#include <span>

class QScatterSeries;

namespace fraudlens {

/// Gives the filled line at a place of the spec's `lines` other points.
using RefillLine = std::function<void(std::size_t, std::span<const PlotPoint>)>;

/// Adds a series for each thing that the spec shows, from the back to the front.
RefillLine addSeries(const Axes& axes, const ChartSpec& spec, const ChartStyle& style);

/// Without points so far.
[[nodiscard]] QScatterSeries* makeDiamonds(const QColor& colour, const ChartStyle& style);

} // namespace fraudlens

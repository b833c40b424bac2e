#pragma once

#include "ui/charts/axes.h"

class QScatterSeries;

namespace fraudlens {

/// Adds a series for each thing that the spec shows, from the back to the front.
void addSeries(const Axes& axes, const ChartSpec& spec, const ChartStyle& style);

/// Without points so far.
[[nodiscard]] QScatterSeries* makeDiamonds(const QColor& colour, const ChartStyle& style);

} // namespace fraudlens

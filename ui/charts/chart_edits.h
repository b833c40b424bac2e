#pragma once

#include "ui/charts/chart_spec.h"

#include <optional>

namespace fraudlens {

/// Values on an axis. One that is not given stays as it is.
struct AxisLimits {
    std::optional<double> from;
    std::optional<double> to;
};

/// How the user wants an exported chart to differ from the one on screen.
struct ChartEdits {
    std::optional<QString> title; ///< In place of the chart's own; empty for none.
    std::optional<QString> footnote;
    bool withoutBand = false;
    bool withoutMarker = false;
    bool greyscale = false; ///< Dashes and shades tell the lines apart.
    AxisLimits x;
    AxisLimits y;
};

/// Whether both axes run along numbers, rather than names or dates.
[[nodiscard]] bool takesLimits(const ChartSpec& spec);

/// Limits that do not ascend are an InputError.
[[nodiscard]] ChartSpec edited(ChartSpec spec, const ChartEdits& edits);

} // namespace fraudlens

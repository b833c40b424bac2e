#pragma once

#include "ui/charts/chart_frame.h"

class QPainter;

namespace fraudlens {

/// Draws the bands, then the lines and filled areas, into the frame's plot.
void paintSeries(QPainter& painter, const ChartFrame& frame, const ChartSpec& spec,
                 const ChartStyle& style);

} // namespace fraudlens

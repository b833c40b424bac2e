#pragma once

#include "ui/charts/chart_frame.h"

class QPainter;

namespace fraudlens {

/// Draws lines and filled areas into the frame's plot. This is the only use of QtCharts, whose own
/// labels and legend read text as HTML and cut long names.
void paintSeries(QPainter& painter, const ChartFrame& frame, std::span<const Line> lines,
                 const ChartStyle& style);

} // namespace fraudlens

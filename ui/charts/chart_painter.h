#pragma once

#include "ui/charts/chart_frame.h"

class QPainter;

namespace fraudlens {

/// Draws all but the marker. The screen, every export and the report go through this.
ChartFrame paintChart(QPainter& painter, const QRectF& area, const ChartSpec& spec,
                      const ChartStyle& style);

/// Apart from the rest, so that moving it costs next to nothing.
void paintMarker(QPainter& painter, const ChartFrame& frame, const Marker& marker,
                 const ChartStyle& style);

} // namespace fraudlens

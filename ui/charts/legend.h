#pragma once

#include "ui/charts/chart_frame.h"

class QPainter;

namespace fraudlens {

/// Draws every entry in full along the bottom of `area`, in as many columns as fit, and returns the
/// height that it took.
double paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendEntry> entries,
                   const ChartStyle& style);

void paintDiamond(QPainter& painter, QPointF centre, const QColor& colour, const ChartStyle& style);
void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour,
               const ChartStyle& style);

} // namespace fraudlens

#pragma once

#include "core/review/monitor.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

enum class DeskFigure { Alerts, Precision, Recall, Money };

/// By week. `monitoring` must have one, and a model.
[[nodiscard]] ChartSpec deskPlot(const Monitoring& monitoring, DeskFigure figure);

/// The week that a place on its x axis stands for.
[[nodiscard]] std::size_t weekAt(const Monitoring& monitoring, double x);

} // namespace fraudlens

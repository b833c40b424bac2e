#pragma once

#include "ui/charts/chart_spec.h"

#include <optional>

class QWidget;

namespace fraudlens {

/// Asks how the picture should look, beside a preview, then for a name, and has it written. The
/// axes start at `zoom`, if there is one.
void askToExport(QWidget* parent, const ChartSpec& spec, const std::optional<PlotBox>& zoom);

} // namespace fraudlens

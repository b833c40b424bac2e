#pragma once

#include "ui/charts/chart_spec.h"

class QWidget;

namespace fraudlens {

/// Asks for a format, size and density over a preview, then for a name, and writes the picture.
void askToExport(QWidget* parent, const ChartSpec& spec);

} // namespace fraudlens

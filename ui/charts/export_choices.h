#pragma once

#include "ui/charts/chart_edits.h"
#include "ui/charts/chart_export.h"

namespace fraudlens {

struct ExportChoices {
    QString format = "PNG";
    PictureSize size;
    ChartEdits edits;
};

/// The format, the sizes and greyscale hold for every chart, and the rest for charts of this title.
/// A rewritten footnote holds only while the chart's own is the same, as it speaks of one run.
[[nodiscard]] ExportChoices recallChoices(const ChartSpec& spec);
void rememberChoices(const ChartSpec& spec, const ExportChoices& choices);

} // namespace fraudlens

#pragma once

#include "app/command.h"
#include "ui/charts/chart_edits.h"
#include "ui/charts/chart_export.h"

namespace fraudlens {

/// --plot, and how its picture looks.
struct PlotOptions {
    std::optional<std::filesystem::path> path;
    PictureSize size;
    ChartEdits edits;

    void addTo(Command& command);
    /// Throws what `write` would, so that no run is made in vain.
    void check() const;
    /// Needs `path`.
    void write(const ChartSpec& spec) const;
};

} // namespace fraudlens

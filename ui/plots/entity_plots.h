#pragma once

#include "core/explore/entity_view.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// Each row's amount at its time; without amounts, the rows so far.
[[nodiscard]] ChartSpec entityTimelinePlot(const Dataset& data, const EntityView& view);

/// What it is linked to, as a tree from left to right.
struct LinksPicture {
    ChartSpec spec;
    std::vector<std::pair<PlotPoint, EntityLink>> nodes;

    /// The one whose dot or name is at this point, or null.
    [[nodiscard]] const EntityLink* nodeAt(PlotPoint point) const;
};
[[nodiscard]] LinksPicture linksPicture(const Dataset& data, const EntityView& view);

} // namespace fraudlens

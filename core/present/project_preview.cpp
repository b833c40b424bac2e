#include "core/present/project_preview.h"

#include "core/present/curve_shapes.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"

#include <cmath>

namespace fraudlens {
namespace {

/// Without the points that no screen could tell from the one before.
std::vector<std::array<double, 2>> thinned(std::span<const PlotPoint> line) {
    constexpr double steps = 2000;
    std::vector<std::array<double, 2>> kept;
    for (const PlotPoint& point : line) {
        const std::array rounded{std::round(point.x * steps) / steps,
                                 std::round(point.y * steps) / steps};
        if (kept.empty() || kept.back() != rounded) {
            kept.push_back(rounded);
        }
    }
    return kept;
}

} // namespace

std::optional<ProjectPreview> previewOf(const Comparison& comparison, RankBy rankBy) {
    const std::vector<Placing> placings = rank(comparison, rankBy);
    ProjectPreview preview;
    for (const Placing& placing : placings) {
        if (const Standing& standing = *placing.standing;
            standing.hasCurve() && !standing.hasOwnPolicy()) {
            preview.curves.push_back(
                {standing.id(), entryName(standing.result.entry),
                 thinned(outline(standing.tuning->corners, CurveView::PrecisionRecall))});
        }
    }
    if (preview.curves.empty()) {
        return std::nullopt;
    }
    preview.caption = curveCaption(comparison);
    preview.ranking = comparisonGrid(comparison, placings);
    return preview;
}

} // namespace fraudlens

#pragma once

#include "core/workflow/each_class.h"
#include "core/workflow/project_file.h"
#include "core/workflow/setup.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

enum class ResultView { PrecisionRecall, ByThreshold, Roc, Gain, Scores, Windows, Reliability };

/// A comparison, with the model and threshold that the user is looking at.
struct Focus {
    const Comparison& comparison;
    std::span<const ListedEntry> entries; ///< For the colours.
    const Standing& chosen;               ///< It has a curve.
    Policy policy;
};

[[nodiscard]] ChartSpec resultPlot(const Focus& focus, ResultView view);
[[nodiscard]] std::optional<Marker> resultMarker(const Focus& focus, ResultView view);

/// Whether a drag at this point takes the block threshold, and not the review one.
[[nodiscard]] bool isNearerToBlocks(const Focus& focus, ResultView view, PlotPoint point);

/// The threshold that a point of a view stands for.
[[nodiscard]] double thresholdAtPoint(const Focus& focus, ResultView view, PlotPoint point,
                                      bool forBlocks = false);

/// Each model's AP over the folds, in the given order.
[[nodiscard]] ChartSpec boxPlot(const Comparison& comparison, std::span<const Placing> placings,
                                std::span<const ListedEntry> entries);

[[nodiscard]] ChartSpec eachClassPlot(const EachClass& all, std::size_t entry);
/// The training, gap and test days of each window.
[[nodiscard]] ChartSpec timelinePlot(const Dataset& data, const SplitPlan& plan);

[[nodiscard]] ChartSpec previewPlot(const ProjectPreview& preview,
                                    std::span<const ListedEntry> entries);

} // namespace fraudlens

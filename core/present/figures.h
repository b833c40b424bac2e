#pragma once

#include "core/base/grid.h"
#include "core/evaluation/comparison.h"

namespace fraudlens {

/// One figure at a threshold, ready to show.
struct Figure {
    std::string name;
    std::string value;
    std::string interval; ///< "86–92%" for precision and recall.
    std::string help;
};

/// Precision, recall, F1, alerts, and the amount and savings where the data has them.
[[nodiscard]] std::vector<Figure> thresholdFigures(const Confusion& counts, const Dataset& data,
                                                   const Aim& aim);

/// The same as a table, with the checked figures first where there are any.
[[nodiscard]] Grid thresholdGrid(const Confusion& counts, const std::optional<Checked>& checked,
                                 const Dataset& data, const Aim& aim);

/// As few digits as still raise the very same alerts.
[[nodiscard]] std::string formatThreshold(const ThresholdCurve& curve, double threshold);

/// "0.856 (0.041)", or the mean alone for one fold.
[[nodiscard]] std::string formatSpread(const Spread& spread);

/// The models in order, with AP, what each achieves at the goal, the other areas and the time.
[[nodiscard]] Grid comparisonGrid(const Comparison& comparison, std::span<const Placing> placings);

/// One sentence for each column of that table.
[[nodiscard]] std::vector<std::string> comparisonHelp(const Comparison& comparison);

} // namespace fraudlens

#pragma once

#include "core/base/grid.h"
#include "core/evaluation/ranking.h"

#include <array>

namespace fraudlens {

/// One figure at a threshold, ready to show.
struct Figure {
    std::string name;
    std::string value;
    std::string range; ///< "86–92%" for precision and recall.
    std::string help;

    [[nodiscard]] std::string text() const {
        return range.empty() ? value : value + " (" + range + ")";
    }
};

/// Precision, recall and F1.
[[nodiscard]] std::array<Figure, 3> qualityFigures(const Estimate& estimate, const Wording& words);

/// Those, the alerts, and the amount and savings where the data has them.
[[nodiscard]] std::vector<Figure> thresholdFigures(const Estimate& estimate, const Dataset& data,
                                                   const Aim& aim);

/// The same as a table, at a stated threshold or else at the goal's with the checked figures first.
[[nodiscard]] Grid thresholdGrid(const Tuning& tuning, const std::optional<Policy>& stated,
                                 const Dataset& data, const Aim& aim);

/// What the brackets after a precision or a recall hold.
[[nodiscard]] std::string rangeSentence(const Estimate& estimate);
/// "the next 4 weeks"; empty where the ranges name no days.
[[nodiscard]] std::string rangePeriod(const Estimate& estimate);

/// As few digits as still raise the very same alerts.
[[nodiscard]] std::string formatThreshold(const ThresholdCurve& curve, double threshold);

/// "0.856 (0.041)", or the mean alone for one fold.
[[nodiscard]] std::string formatSpread(const Spread& spread);

/// The models in order, with AP, what each achieves at the goal, the other areas and the time.
[[nodiscard]] Grid comparisonGrid(const Comparison& comparison, std::span<const Placing> placings);

/// One sentence for each column of that table.
[[nodiscard]] std::vector<std::string> comparisonHelp(const Comparison& comparison);

/// "1,000 USD and 150,000 JPY": the tested positives that get an alert, for data in several
/// currencies.
[[nodiscard]] std::string
caughtByCurrency(const Tuning& tuning, const std::optional<Policy>& stated, const Dataset& data);

} // namespace fraudlens

#pragma once

#include "core/base/grid.h"
#include "core/evaluation/ranking.h"

#include <array>
#include <functional>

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

/// An analyst gets every digit. Someone who decides gets round figures, and no range that says
/// nothing.
enum class Digits { Full, Rounded };

/// Precision, recall and F1.
[[nodiscard]] std::array<Figure, 3> qualityFigures(const Estimate& estimate, const Wording& words,
                                                   Digits digits = Digits::Full);

/// How to turn the counts of some days into those of a period. By time, the checked figures may
/// cover fewer days than the tested ones, so only such rates can stand side by side.
struct Rates {
    std::optional<double> days; ///< Unset leaves totals.

    [[nodiscard]] double daily(double count) const { return count / days.value_or(1); }
    [[nodiscard]] double monthly(double count) const {
        return days ? count * (365.25 / 12) / *days : count;
    }
    [[nodiscard]] const char* aDay() const { return days ? " a day" : ""; }
    [[nodiscard]] const char* aMonth() const { return days ? " a month" : ""; }
};

[[nodiscard]] inline Rates ratesOf(const Tuning& tuning, std::optional<double> days) {
    return {tuning.tested->period ? days : std::nullopt};
}

/// Those, the alerts or else the reviews and blocks, and the money where the data has it.
[[nodiscard]] std::vector<Figure> thresholdFigures(const Estimate& estimate, const Dataset& data,
                                                   const Aim& aim, const Policy& policy,
                                                   const Rates& rates = {},
                                                   Digits digits = Digits::Full);

/// The same as a table, under a stated policy or else under the goals' with the checked figures
/// first.
[[nodiscard]] Grid thresholdGrid(const Tuning& tuning, const std::optional<Policy>& stated,
                                 const Dataset& data, const Aim& aim, Digits digits = Digits::Full);

/// The same where `estimateAt` is at hand, as it is the dear part of a drag.
[[nodiscard]] Grid thresholdGrid(const Tuning& tuning, const Estimate& onTested,
                                 const std::optional<Policy>& stated, const Dataset& data,
                                 const Aim& aim, Digits digits = Digits::Full);

/// "Blocked", "Reviewed" and "Allowed", or else "Alert" and "No alert", for each class.
[[nodiscard]] Grid outcomeGrid(const Confusion& counts, const Wording& words, bool withBlocks);

/// What the brackets after a precision or a recall hold.
[[nodiscard]] std::string rangeSentence(const Estimate& estimate, Digits digits = Digits::Full);
/// "the next 4 weeks"; empty where the ranges name no days.
[[nodiscard]] std::string rangePeriod(const Estimate& estimate);

/// Four digits, or as many more as raise the very same alerts.
[[nodiscard]] std::string formatThreshold(const ThresholdCurve& curve, double threshold);
/// The same four, where the scores are not at hand: "about 0.2166".
[[nodiscard]] std::string formatThreshold(double threshold);

/// "alert at a score of 0.2 or more", or "block at a score of 0.9 or more, and review from 0.2".
/// Empty where no score decides. `format` writes a threshold.
[[nodiscard]] std::string policyPhrase(const Policy& policy,
                                       const std::function<std::string(double)>& format);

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

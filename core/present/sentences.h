#pragma once

#include "core/present/figures.h"
#include "core/thresholds/goal_words.h"

namespace fraudlens {

/// "Catches 402 of 492 frauds in 447 alerts (224 a day)."
[[nodiscard]] std::string outcomeSentence(const Confusion& counts, const Wording& words,
                                          std::optional<double> days);

/// "Accuracy is 99.95%; never alerting would get 99.83%."
[[nodiscard]] std::string accuracySentence(const Confusion& counts);

/// What the checked figures show, or why there are none.
[[nodiscard]] std::string checkedSentence(const Tuning& tuning, const Aim& aim,
                                          Digits digits = Digits::Full);

/// That, unless the rows of the check helped to choose the entry, when it says so instead.
[[nodiscard]] std::string trustSentence(const Comparison& comparison, const Standing& standing,
                                        Digits digits = Digits::Full);

/// With a space before it; empty unless a rule of the policy tests a list without dates.
[[nodiscard]] std::string listWarning(const Comparison& comparison);

/// Which models cannot be told apart from the first; empty while that is unknown.
[[nodiscard]] std::string tiesSentence(std::span<const Placing> placings, RankBy by);

/// What found features and history add, for each model that has run with them and without.
[[nodiscard]] std::string additionsSentence(const Comparison& comparison);

/// The text, followed by a warning if any of these is a rule that was chosen on all rows.
[[nodiscard]] std::string withFlattery(std::string text, std::span<const Standing> shown);

/// The file, the validation and any reweighting, for a picture that stands alone.
[[nodiscard]] std::string methodCaption(const Comparison& comparison);

/// What the curves are drawn from, and what the legend's figures are.
[[nodiscard]] std::string curveCaption(const Comparison& comparison);

} // namespace fraudlens

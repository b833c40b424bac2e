#pragma once

#include "core/thresholds/tuning.h"

namespace fraudlens {

/// One cell of the confusion matrix. Where a policy blocks, each cell of alerts has two parts.
enum class Outcome {
    Caught,
    Missed,
    FalseAlarm,
    Cleared,
    CaughtByBlock,
    CaughtByReview,
    BlockedInError,
    ReviewedInError
};

[[nodiscard]] bool isOfPositives(Outcome outcome);
[[nodiscard]] double countOf(Outcome outcome, const Confusion& counts);

/// The highest score first.
[[nodiscard]] std::vector<ScoredRow> rowsWithOutcome(const Dataset& data, const Tuning& tuning,
                                                     const Policy& policy, Outcome outcome);

/// What one rule adds to the rest of a policy, on the tested rows.
struct RuleEffect {
    Confusion with; ///< Both count only the rows on which it fires.
    Confusion without;
};

/// For each of the aim's rules, with the thresholds as they are.
[[nodiscard]] std::vector<RuleEffect> ruleEffects(const Dataset& data, const Tuning& tuning,
                                                  const Policy& policy);

} // namespace fraudlens

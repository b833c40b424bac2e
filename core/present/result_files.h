#pragma once

#include "core/base/output_file.h"
#include "core/workflow/setup.h"

#include <nlohmann/json_fwd.hpp>

namespace fraudlens {

/// One line for each tested row and repeat: row, repeat, fold, label, then each entry's score.
void writeScores(const Destination& destination, const Dataset& data, const SplitPlan& plan,
                 std::span<const ModelResult> results, const std::stop_token& stop = {});

/// One line for each model, at full precision, in the setup's order and at its threshold.
void writeFigures(const Destination& destination, const Comparison& comparison, const Setup& setup);

[[nodiscard]] nlohmann::ordered_json evaluationJson(const SplitPlan& plan, const Wording& words,
                                                    std::span<const ModelResult> results,
                                                    std::optional<double> trueShare);

/// `ranking` lists the ids, the best first, and `recommended` is one of them or null.
[[nodiscard]] nlohmann::ordered_json rankingJson(const Comparison& comparison, RankBy by);

/// At the goal's threshold, or at `threshold` if one is given.
[[nodiscard]] nlohmann::ordered_json thresholdJson(const Tuning& tuning, const Dataset& data,
                                                   const Aim& aim, std::optional<double> threshold);

[[nodiscard]] nlohmann::ordered_json countsJson(const Estimate& estimate,
                                                std::optional<double> savings);

} // namespace fraudlens

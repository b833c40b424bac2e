#pragma once

#include "core/base/output_file.h"
#include "core/evaluation/comparison.h"

#include <nlohmann/json_fwd.hpp>

namespace fraudlens {

/// One line for each tested row and repeat: row, repeat, fold, label, then each entry's score.
void writeScores(const Destination& destination, const Dataset& data, const SplitPlan& plan,
                 std::span<const ModelResult> results, const std::stop_token& stop = {});

/// One line for each model, at full precision.
void writeFigures(const Destination& destination, const Comparison& comparison);

[[nodiscard]] nlohmann::ordered_json evaluationJson(const SplitPlan& plan,
                                                    std::span<const ModelResult> results,
                                                    std::optional<double> trueShare);

/// At the goal's threshold, or at `threshold` if one is given.
[[nodiscard]] nlohmann::ordered_json thresholdJson(const Tuning& tuning, const Dataset& data,
                                                   const Aim& aim, std::optional<double> threshold);

[[nodiscard]] nlohmann::ordered_json countsJson(const Confusion& counts,
                                                std::optional<double> savings);

} // namespace fraudlens

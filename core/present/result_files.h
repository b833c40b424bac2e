#pragma once

#include "core/base/posix/output_file.h"
#include "core/workflow/setup.h"

namespace fraudlens {

/// One line for each tested row and repeat: row, repeat, fold, label, then each entry's score.
void writeScores(const Destination& destination, const Dataset& data, const SplitPlan& plan,
                 std::span<const ModelResult> results, const std::stop_token& stop = {});

/// One line for each model, at full precision, in the setup's order and at its threshold.
void writeFigures(const Destination& destination, const Comparison& comparison, const Setup& setup);

} // namespace fraudlens

#pragma once

#include "core/evaluation/model_result.h"

#include <functional>

namespace fraudlens {

struct RunProgress {
    std::size_t done = 0;
    std::size_t total = 0;
    std::optional<double> secondsLeft; ///< Known once every model has finished a fold.
};

/// "41 of 150 fits, 0:38 left".
[[nodiscard]] std::string progressText(const RunProgress& progress);

struct RunEvent {
    enum class Kind { FoldDone, ModelDone, ModelFailed };

    Kind kind = Kind::FoldDone;
    ModelResult result; ///< All that is known of that model now.
    RunProgress progress;
};

/// Called on a worker thread, never twice at once, and never after a stop. It may be empty.
using RunListener = std::function<void(const RunEvent&)>;

/// Runs the folds that `results` lack, so that every model shows a curve early. One model's failure
/// is noted in its result and leaves the others running. A stop throws Cancelled.
[[nodiscard]] std::vector<ModelResult> resume(const Dataset& data, const SplitPlan& plan,
                                              std::vector<ModelResult> results,
                                              const RunListener& listener,
                                              const std::stop_token& stop);

[[nodiscard]] std::vector<ModelResult> evaluate(const Dataset& data, const SplitPlan& plan,
                                                std::span<const Entry> entries,
                                                const RunListener& listener = {},
                                                const std::stop_token& stop = {});

} // namespace fraudlens

#pragma once

#include "core/evaluation/run.h"
#include "core/workflow/open_data.h"

namespace fraudlens {

/// Each class against the rest, on the same folds.
struct EachClass {
    struct OneClass {
        LabelClass label;
        std::shared_ptr<const SplitPlan> plan;
        std::vector<ModelResult> results;   ///< For each entry.
        std::vector<ThresholdCurve> curves; ///< The same, of the first repeat's rows together.
    };

    std::vector<Entry> entries;
    std::string validation;
    Wording wording;
    std::vector<OneClass> classes;
    std::vector<LabelClass> tooSmall;
    /// For each entry, true class and class of the highest score: the first repeat's rows.
    std::vector<std::vector<std::vector<std::size_t>>> takenFor;

    [[nodiscard]] double meanAveragePrecision(std::size_t entry) const;
};

[[nodiscard]] EachClass compareEachClass(const OpenData& open, const Validation& validation,
                                         std::span<const Entry> entries,
                                         const Progress& progress = {},
                                         const std::stop_token& stop = {});

} // namespace fraudlens

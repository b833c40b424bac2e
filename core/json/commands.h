#pragma once
// What each command prints with --json: one object at full precision, with no timings or paths.
// What is unknown or undefined is null.

#include "core/explain/importance.h"
#include "core/explain/learned.h"
#include "core/explain/unusual.h"
#include "core/explore/groups.h"
#include "core/scoring/score_tally.h"
#include "core/workflow/each_class.h"
#include "core/workflow/retrain.h"
#include "core/workflow/uses.h"

namespace fraudlens {

[[nodiscard]] std::string describeJson(const Dataset& data, const GroupTable* groups = nullptr);

struct EvaluateDetail {
    bool thresholds = false;
    std::optional<std::string> segment; ///< The column to count the outcomes by.
};

[[nodiscard]] std::string evaluateJson(const OpenData& open, const Setup& setup,
                                       const Validated& run, const EvaluateDetail& detail);
[[nodiscard]] std::string eachClassJson(const EachClass& all);
[[nodiscard]] std::string reportJson(const OpenData& open, const Setup& setup,
                                     const Comparison& comparison);
[[nodiscard]] std::string thresholdJson(const Tuning& tuning, const Dataset& data, const Aim& aim,
                                        const std::optional<Policy>& stated);

[[nodiscard]] std::string trainJson(const OpenData& open, const SplitRule& rule,
                                    const TrainedModel& model);
[[nodiscard]] std::string scoreJson(const TrainedModel& model, const ScoreSummary& summary);

[[nodiscard]] std::string importanceJson(const Importance& importance,
                                         const std::optional<Learned>& learned);
[[nodiscard]] std::string explanationJson(const RowExplanation& explanation, const Wording& words);
/// `reasons` are those of the first rows, which are the ones listed.
[[nodiscard]] std::string unusualJson(const RowList& ranked, std::span<const std::string> reasons);

[[nodiscard]] std::string changesJson(const BookChanges& changes, const BookSummary& summary);
[[nodiscard]] std::string monitorJson(const Monitoring& monitoring);
[[nodiscard]] std::string retrainJson(const Retraining& retraining, bool switched);

} // namespace fraudlens

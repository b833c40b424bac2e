#pragma once

#include "core/evaluation/fit.h"

#include <list>

namespace fraudlens {

/// The last few fold models of one entry, so that a run need keep none.
class FoldModels {
public:
    FoldModels(std::shared_ptr<const Dataset> data, std::shared_ptr<const SplitPlan> plan,
               Entry entry);

    /// Fits the split's model again unless it is at hand. Safe on any thread.
    [[nodiscard]] PredictorPtr of(const Split& split, const std::stop_token& stop);

    /// In brief, each by the model of the fold that tested it; empty for a row that none did.
    [[nodiscard]] std::vector<std::string> reasonsOf(std::span<const Row> rows,
                                                     const std::stop_token& stop);

    [[nodiscard]] const Dataset& data() const { return *data_; }
    [[nodiscard]] const SplitPlan& plan() const { return *plan_; }
    [[nodiscard]] const Entry& entry() const { return entry_; }

private:
    using Kept = std::pair<const Split*, PredictorPtr>;

    std::shared_ptr<const Dataset> data_;
    std::shared_ptr<const SplitPlan> plan_;
    Entry entry_;
    std::mutex mutex_;
    std::list<Kept> kept_; ///< The last used first.
};

} // namespace fraudlens

#include "core/explain/fold_models.h"

#include "core/explain/row_reasons.h"
#include "core/fitting/catalogue.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// Trees grow with the positives, and neighbours with the rows.
std::size_t modelsToKeep(const Dataset& data, const Entry& entry) {
    const bool large =
        data.positives > 3000 || entry.balance == Balance::Smote || entry.spec().keepsTrainingRows;
    return large ? 2 : 10;
}

} // namespace

FoldModels::FoldModels(std::shared_ptr<const Dataset> data, std::shared_ptr<const SplitPlan> plan,
                       Entry entry)
    : data_(std::move(data)), plan_(std::move(plan)), entry_(std::move(entry)) {}

PredictorPtr FoldModels::of(const Split& split, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (const auto found = std::ranges::find(kept_, &split, &Kept::first); found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
        return found->second;
    }
    lock.unlock();
    PredictorPtr model = fitSplit(*data_, *plan_, split, entry_, stop);
    lock.lock();
    kept_.emplace_front(&split, model);
    kept_.resize(std::min(kept_.size(), modelsToKeep(*data_, entry_)));
    return model;
}

std::vector<std::string> FoldModels::reasonsOf(std::span<const Row> rows,
                                               const std::stop_token& stop) {
    std::vector<std::string> reasons(rows.size());
    for (const Split& split : plan_->firstRepeat()) {
        std::vector<Row> places = firstRows(rows.size());
        std::erase_if(places, [&](Row place) {
            return !std::ranges::binary_search(split.test, rows[place]);
        });
        if (places.empty()) {
            continue;
        }
        std::vector<Row> tested(places.size());
        std::ranges::transform(places, tested.begin(), [&](Row place) { return rows[place]; });
        std::vector<std::string> found =
            briefReasons(*of(split, stop), data_->features, tested, data_->wording, stop);
        for (std::size_t one = 0; one < places.size(); ++one) {
            reasons[places[one]] = std::move(found[one]);
        }
    }
    return reasons;
}

} // namespace fraudlens

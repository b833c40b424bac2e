#include "core/explain/fold_models.h"

#include "core/learn/catalogue.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// Trees grow with the positives, and neighbours with the rows.
std::size_t modelsToKeep(const Dataset& data, const Entry& entry) {
    const bool large = data.positives > 3000 || entry.balance == Balance::Smote ||
                       modelSpec(entry.model).keepsTrainingRows;
    return large ? 2 : 10;
}

} // namespace

FoldModels::FoldModels(std::shared_ptr<const Dataset> data, std::shared_ptr<const SplitPlan> plan,
                       Entry entry)
    : data_(std::move(data)), plan_(std::move(plan)), entry_(std::move(entry)) {}

std::shared_ptr<const Predictor> FoldModels::of(const Split& split, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (const auto found = std::ranges::find(kept_, &split, &Kept::first); found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
        return found->second;
    }
    lock.unlock();
    auto model = std::make_shared<const Predictor>(fitSplit(*data_, *plan_, split, entry_, stop));
    lock.lock();
    kept_.emplace_front(&split, model);
    kept_.resize(std::min(kept_.size(), modelsToKeep(*data_, entry_)));
    return model;
}

} // namespace fraudlens

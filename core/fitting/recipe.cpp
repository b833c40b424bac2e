#include "core/fitting/recipe.h"

#include "core/base/random.h"

namespace fraudlens {

std::uint64_t Fitting::commonSeed(std::string_view purpose) const {
    return seedOfModel ? seedOfModel(purpose) : deriveSeed(seed, purpose);
}

Fitting Fitting::trialOn(std::span<const Row> some, std::uint64_t ownSeed) const {
    Fitting trial = *this;
    trial.rows = some;
    trial.seed = ownSeed;
    trial.forNewData = false;
    trial.shared = nullptr;
    trial.seedOfModel = nullptr;
    if (encoded) {
        const auto narrowed = std::make_shared<EncodedTraining>(*encoded);
        narrowed->view.rows = some;
        trial.encoded = narrowed;
    }
    return trial;
}

FeatureRows Fitting::heldOut(std::span<const Row> some) const {
    if (encoded) {
        return {features, some, *encoded->encoding, encoded->view.matrix};
    }
    return {features, some};
}

Fitting Fitting::withFeatures(std::span<const Feature> others) const {
    Fitting changed = *this;
    changed.features = others;
    changed.encoded = nullptr;
    return changed;
}

} // namespace fraudlens

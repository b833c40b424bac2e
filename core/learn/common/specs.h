#pragma once

#include "core/learn/contract/model_spec.h"

namespace fraudlens {

[[nodiscard]] ModelSpec boostingSpec();
[[nodiscard]] ModelSpec constantSpec();
[[nodiscard]] ModelSpec handmadeSpec();
[[nodiscard]] ModelSpec handmadeFlatSpec();
[[nodiscard]] ModelSpec handmadeWeightedSpec();
[[nodiscard]] ModelSpec logisticSpec();
[[nodiscard]] ModelSpec svmSpec();
[[nodiscard]] ModelSpec knnSpec();
[[nodiscard]] ModelSpec xgboostSpec();
[[nodiscard]] ModelSpec rulesSpec();
[[nodiscard]] ModelSpec isolationSpec();

/// A learner whose settings are captured by a function of (view, seed, stop).
template <class Fit>
[[nodiscard]] std::unique_ptr<Learner> learnerFrom(Fit fit) {
    class FunctionLearner final : public Learner {
    public:
        explicit FunctionLearner(Fit function) : fit_(std::move(function)) {}

        [[nodiscard]] std::unique_ptr<Model> fit(const TrainingView& view, std::uint64_t seed,
                                                 const std::stop_token& stop) const override {
            return fit_(view, seed, stop);
        }

    private:
        Fit fit_;
    };
    return std::make_unique<FunctionLearner>(std::move(fit));
}

} // namespace fraudlens

#include "core/base/error.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/contract/sql_terms.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

/// Not the training share: that differs between folds, and pooled scores would then rank rows.
constexpr double constantScore = 0.5;

class ConstantModel final : public RowByRowModel {
public:
    [[nodiscard]] std::vector<double> score(const Matrix&, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        throwIfStopped(stop);
        return std::vector<double>(rows.size(), constantScore);
    }

    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row) const override {
        return {.scale = ReasonScale::Score,
                .base = constantScore,
                .contributions = std::vector<double>(matrix.size())};
    }

    [[nodiscard]] std::optional<std::string> formula(std::span<const std::string>) const override {
        return sql::number(constantScore);
    }

    [[nodiscard]] nlohmann::json save() const override { return {{"score", constantScore}}; }
};

std::unique_ptr<Model> fitConstant(const TrainingView&, std::uint64_t,
                                   const std::stop_token& stop) {
    throwIfStopped(stop);
    return std::make_unique<ConstantModel>();
}

std::unique_ptr<Model> loadConstant(const nlohmann::json& data, std::size_t) {
    saved::require(saved::number(data.at("score")) == constantScore, "the score");
    return std::make_unique<ConstantModel>();
}

} // namespace

ModelSpec constantSpec() {
    return {.id = "constant",
            .name = "Constant",
            .description =
                "Gives every row the same score. It is the baseline for the other models.",

            .usesWeights = false,
            .makeLearner = [](const Settings&) { return learnerFrom(fitConstant); },
            .load = loadConstant};
}

} // namespace fraudlens

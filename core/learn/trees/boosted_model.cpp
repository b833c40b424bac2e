#include "core/learn/trees/boosted_model.h"

#include "core/learn/common/linear_score.h"
#include "core/learn/common/saved.h"
#include "core/learn/contract/sql_terms.h"
#include "core/learn/trees/leaf_tree.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fraudlens::trees {
namespace {

/// Holds each leaf's log-odds moved from [-1, 1] into [0, 1]. The trees are then an ordinary
/// forest to score, explain, save and load, and the forest's score rises in step with the log-odds.
class BoostedModel final : public Model {
public:
    BoostedModel(double base, std::vector<Tree> forest, std::unique_ptr<Model> trial = {})
        : base_(base), forest_(std::move(forest)), binned_(BinnedForest::of(forest_)),
          trial_(std::move(trial)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        constexpr std::size_t worthBinning = 256;
        std::vector<double> scores = binned_ && rows.size() >= worthBinning
                                         ? binned_->score(matrix, rows, stop)
                                         : scoreForest(forest_, matrix, rows, stop);
        makeChances(scores);
        return scores;
    }

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        ChangedScores scores = scoreChangedForest(forest_, matrix, changes, stop);
        std::ranges::for_each(scores, [this](std::span<double> some) { makeChances(some); });
        return scores;
    }

    [[nodiscard]] std::vector<Reasons> explainRows(const Matrix& matrix, std::span<const Row> rows,
                                                   const std::stop_token& stop) const override {
        std::vector<Reasons> all = explainForest(forest_, matrix, rows, stop);
        for (Reasons& reasons : all) {
            reasons.scale = ReasonScale::LogOdds;
            reasons.base = logOddsOf(reasons.base);
            for (double& contribution : reasons.contributions) {
                contribution *= 2.0 * forest_.size();
            }
        }
        return all;
    }

    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override {
        return sql::sigmoid(fmt::format("{} + (2e0 * {} - 1e0) * {}", sql::number(base_),
                                        forestFormula(forest_, columns), forest_.size()));
    }

    [[nodiscard]] const Model* trial() const override { return trial_.get(); }

    [[nodiscard]] nlohmann::json save() const override {
        nlohmann::json data = saveForest(forest_);
        data["base"] = base_;
        return data;
    }

private:
    [[nodiscard]] double logOddsOf(double forestScore) const {
        return base_ + (2 * forestScore - 1) * forest_.size();
    }

    void makeChances(std::span<double> forestScores) const {
        for (double& score : forestScores) {
            score = sigmoid(logOddsOf(score));
        }
    }

    double base_;
    std::vector<Tree> forest_;
    std::optional<BinnedForest> binned_;
    std::unique_ptr<Model> trial_;
};

} // namespace

std::unique_ptr<Model> makeBoostedModel(BoostedTrees boosted, std::unique_ptr<Model> trial) {
    for (Tree& tree : boosted.trees) {
        for (TreeNode& node : tree.nodes) {
            node.value = node.isLeaf() ? (node.value + 1) / 2 : node.value;
        }
    }
    return std::make_unique<BoostedModel>(boosted.base, std::move(boosted.trees), std::move(trial));
}

std::unique_ptr<Model> loadBoostedModel(const nlohmann::json& data, std::size_t columnCount) {
    return std::make_unique<BoostedModel>(saved::number(data.at("base"), -1000, 1000),
                                          loadForest(data, columnCount));
}

} // namespace fraudlens::trees

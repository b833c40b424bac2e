#include "core/learn/simple/handmade.h"

#include "core/learn/common/chunks.h"
#include "core/learn/common/linear_score.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/contract/sql_terms.h"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

enum class TopScores { Kept, Flattened };

std::vector<ClassMeans> meansFrom(std::span<const Moments> moments) {
    std::vector<ClassMeans> means;
    for (const Moments& column : moments) {
        means.push_back({column.classMeans[0], column.classMeans[1]});
    }
    return means;
}

nlohmann::json saveMeans(std::span<const ClassMeans> means) {
    auto pairs = nlohmann::json::array();
    for (const ClassMeans& column : means) {
        pairs.push_back({column.negative, column.positive});
    }
    return pairs;
}

std::vector<ClassMeans> loadMeans(const nlohmann::json& data, std::size_t columnCount) {
    std::vector<ClassMeans> means;
    for (const nlohmann::json& pair : saved::list(data.at("means"), columnCount, columnCount)) {
        const auto both = saved::numbers(pair, 2);
        means.push_back({both[0], both[1]});
    }
    return means;
}

class VotingModel final : public HandmadeModel {
public:
    VotingModel(std::vector<ClassMeans> means, TopScores top)
        : HandmadeModel(std::move(means)), top_(top) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        return scoreInChunks(rows, stop, [&](std::span<const Row> some, std::span<double> scores) {
            std::vector<std::uint32_t> votes(some.size());
            for (std::size_t column = 0; column < means().size(); ++column) {
                const ClassMeans voter = means()[column];
                const NumberArray& values = matrix[column].values;
                for (std::size_t i = 0; i < some.size(); ++i) {
                    votes[i] += voter.votesFor(values[some[i]]) ? 1 : 0;
                }
            }
            std::ranges::transform(votes, scores.begin(), [&](double n) { return scoreOf(n); });
        });
    }

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        return scoreChangedSum(
            matrix, changes, stop,
            [this](std::size_t column, double value) {
                return means()[column].votesFor(value) ? 1.0 : 0.0;
            },
            [this](double votes) { return scoreOf(votes); });
    }

    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row row) const override {
        Reasons reasons{.scale = ReasonScale::Score};
        double votes = 0;
        for (std::size_t column = 0; column < means().size(); ++column) {
            const bool vote = means()[column].votesFor(matrix[column].values[row]);
            votes += reasons.contributions.emplace_back(vote ? 1 : 0);
        }
        for (double& vote : reasons.contributions) {
            vote *= scoreOf(votes) / std::max(votes, 1.0);
        }
        return reasons;
    }

    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override {
        std::vector<std::string> votes;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const ClassMeans& voter = means()[column];
            if (voter.positive != voter.negative) {
                votes.push_back(fmt::format("CASE WHEN {} {} {} THEN 1 ELSE 0 END", columns[column],
                                            voter.positive > voter.negative ? '>' : '<',
                                            sql::number(voter.midpoint())));
            }
        }
        const std::string share = sql::sum(votes) + " / " + sql::number(columns.size());
        return top_ == TopScores::Flattened
                   ? fmt::format("CASE WHEN {0} > 0.7e0 THEN 0.8e0 ELSE {0} END", share)
                   : share;
    }

    [[nodiscard]] nlohmann::json save() const override { return {{"means", saveMeans(means())}}; }

private:
    [[nodiscard]] double scoreOf(double votes) const {
        const double share = votes / means().size();
        return top_ == TopScores::Flattened && share > 0.7 ? 0.8 : share;
    }

    TopScores top_;
};

class WeightedVotingModel final : public HandmadeModel {
public:
    WeightedVotingModel(std::vector<ClassMeans> means, LinearScore sum)
        : HandmadeModel(std::move(means)), sum_(std::move(sum)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        return sum_.score(matrix, rows, stop);
    }

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const override {
        return sum_.scoreChanged(matrix, changes, stop);
    }

    [[nodiscard]] Reasons explainRow(const Matrix& matrix, Row row) const override {
        return sum_.explain(matrix, row);
    }

    [[nodiscard]] std::optional<std::string>
    formula(std::span<const std::string> columns) const override {
        return sum_.formula(columns);
    }

    [[nodiscard]] nlohmann::json save() const override {
        nlohmann::json data = sum_.save();
        data["means"] = saveMeans(means());
        return data;
    }

private:
    LinearScore sum_;
};

template <TopScores Top>
std::unique_ptr<Model> fitVoting(const TrainingView& view, std::uint64_t,
                                 const std::stop_token& stop) {
    return std::make_unique<VotingModel>(
        meansFrom(columnMoments(view.matrix, rowsByClass(view), stop)), Top);
}

template <TopScores Top>
std::unique_ptr<Model> loadVoting(const nlohmann::json& data, std::size_t columnCount) {
    return std::make_unique<VotingModel>(loadMeans(data, columnCount), Top);
}

std::unique_ptr<Model> fitWeightedVoting(const TrainingView& view, std::uint64_t,
                                         const std::stop_token& stop) {
    const auto moments = columnMoments(view.matrix, rowsByClass(view), stop);
    auto means = meansFrom(moments);
    LinearScore sum{.link = Link::Gentle};
    for (std::size_t column = 0; column < means.size(); ++column) {
        // The variance is shared out: one deviation to the distance, one to the weight.
        const Scaling scaling{means[column].midpoint(), moments[column].standard.factor};
        sum.scalings.push_back(scaling);
        sum.weights.push_back(scaling.between(means[column].positive, means[column].negative));
    }
    return std::make_unique<WeightedVotingModel>(std::move(means), std::move(sum));
}

std::unique_ptr<Model> loadWeightedVoting(const nlohmann::json& data, std::size_t columnCount) {
    return std::make_unique<WeightedVotingModel>(
        loadMeans(data, columnCount), LinearScore::load(data, columnCount, Link::Gentle));
}

} // namespace

ModelSpec handmadeSpec() {
    return {.id = "handmade",
            .name = "Hand-made",
            .description = "Each feature votes for the class whose average is nearer.",

            .usesWeights = false,
            .makeLearner = [](const Settings&) { return learnerFrom(fitVoting<TopScores::Kept>); },
            .load = loadVoting<TopScores::Kept>};
}

ModelSpec handmadeFlatSpec() {
    return {
        .id = "handmade-flat",
        .name = "Hand-made, flat",
        .description = "The hand-made votes, with every score above 0.7 set to 0.8.",
        .usesWeights = false,
        .makeLearner = [](const Settings&) { return learnerFrom(fitVoting<TopScores::Flattened>); },
        .load = loadVoting<TopScores::Flattened>};
}

ModelSpec handmadeWeightedSpec() {
    return {.id = "handmade-weighted",
            .name = "Hand-made, weighted",
            .description = "The hand-made votes, weighted by distance and by how well each feature "
                           "separates the classes.",
            .usesWeights = false,
            .makeLearner = [](const Settings&) { return learnerFrom(fitWeightedVoting); },
            .load = loadWeightedVoting};
}

} // namespace fraudlens

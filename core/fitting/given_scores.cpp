#include "core/fitting/given_scores.h"

#include "core/base/error.h"
#include "core/features/rule_rows.h"
#include "core/fitting/entry.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Gives the scores of some rows of a dataset, from the entry's subject.
using ScoreSource = std::vector<double> (*)(const Dataset&, const std::string&,
                                            std::span<const Row>);

std::vector<double> ruleScores(const Dataset& data, const std::string& rule,
                               std::span<const Row> rows) {
    std::vector<double> scores(rows.size());
    const RowSet firing = ruleRows(data, rule);
    std::ranges::transform(rows, scores.begin(), [&](Row row) { return firing.contains(row); });
    return scores;
}

/// It looks its scores up in the dataset that it was fitted on, which must outlive it.
class GivenScores final : public Predictor {
public:
    GivenScores(const Dataset& data, ScoreSource source, std::string subject, std::string refusal)
        : data_(data), source_(source), subject_(std::move(subject)), refusal_(std::move(refusal)) {
    }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token&) const override {
        return source_(data_, subject_, rows.rows());
    }

    [[nodiscard]] std::vector<FeatureSpec> features() const override { throw InputError(refusal_); }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows&, std::span<const FeatureChange>,
                                             const std::stop_token&) const override {
        throw InputError(refusal_);
    }

    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows&,
                                               const std::stop_token&) const override {
        throw InputError(refusal_);
    }

    [[nodiscard]] std::vector<FittedMember> members() const override { return {}; }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms&) const override {
        return std::nullopt;
    }

    [[nodiscard]] nlohmann::json save(Encodings&) const override { throw InputError(refusal_); }

private:
    const Dataset& data_;
    ScoreSource source_;
    std::string subject_;
    std::string refusal_;
};

class GivenScoresRecipe final : public Recipe {
public:
    /// `refusal` answers whatever needs a model.
    GivenScoresRecipe(ScoreSource source, std::string subject, std::string refusal)
        : source_(source), subject_(std::move(subject)), refusal_(std::move(refusal)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        return std::make_shared<const GivenScores>(fitting.data(), source_, subject_, refusal_);
    }

private:
    ScoreSource source_;
    std::string subject_;
    std::string refusal_;
};

RecipePtr ruleRecipe(const Entry& entry) {
    return std::make_shared<const GivenScoresRecipe>(
        ruleScores, entry.subject, "A rule cannot be fitted or explained as a model can.");
}

RecipePtr scoreColumnRecipe(const Entry& entry) {
    return std::make_shared<const GivenScoresRecipe>(
        columnScores, entry.subject,
        "The scores in " + entry.subject +
            " come from another tool, so there is no model here to fit or explain.");
}

} // namespace

const RecipeSpec& ruleSpec() {
    static const RecipeSpec spec{.id = "rule",
                                 .description = "A rule that you typed.",
                                 .learns = false,
                                 .ownPolicy = Policy{1},
                                 .makeRecipe = ruleRecipe};
    return spec;
}

const RecipeSpec& scoreColumnSpec() {
    static const RecipeSpec spec{.id = "column",
                                 .name = "Scores in ",
                                 .description = "Scores that another tool left in this column.",
                                 .learns = false,
                                 .prefix = "column=",
                                 .makeRecipe = scoreColumnRecipe};
    return spec;
}

std::vector<double> columnScores(const Dataset& data, const std::string& column,
                                 std::span<const Row> rows) {
    const Table& table = *data.table;
    const std::optional<std::size_t> index = table.find(column);
    if (!index) {
        throw InputError(fmt::format("{} has no column \"{}\".", table.name, column));
    }
    if (table.columns[*index].kind != ColumnKind::Number) {
        throw InputError(fmt::format("In {}, the column \"{}\" does not hold numbers, so it cannot "
                                     "be a score.",
                                     table.name, column));
    }
    std::vector<double> scores;
    for (const Row row : rows) {
        if (std::isnan(scores.emplace_back(table.columns[*index].numbers[row]))) {
            throw InputError(
                fmt::format("In {}, row {} (counting from 1) has no score in the column \"{}\".",
                            table.name, row + 1, column));
        }
    }
    return scores;
}

} // namespace fraudlens

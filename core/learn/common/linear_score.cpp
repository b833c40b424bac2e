#include "core/learn/common/linear_score.h"

#include "core/learn/common/chunks.h"
#include "core/learn/common/saved.h"
#include "core/learn/contract/sql_terms.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

/// Bounds both factors of a term, so that no sum of terms overflows.
constexpr double largestTermFactor = 1e100;

double linearTerm(const Scaling& scaling, double weight, double value) {
    return weight * std::clamp(scaling(value), -largestTermFactor, largestTermFactor);
}

double gentleScore(double margin) {
    const double tail = 0.5 / (1 + std::abs(margin));
    return margin < 0 ? tail : 1 - std::max(tail, 0x1p-53);
}

double linkedScore(Link link, double margin) {
    return link == Link::Logistic ? sigmoid(margin) : gentleScore(margin);
}

double gentleLogOdds(double margin) {
    return std::copysign(std::log1p(2 * std::abs(margin)), margin);
}

} // namespace

double sigmoid(double logOdds) {
    return 1 / (1 + std::exp(-logOdds));
}

std::vector<double> LinearScore::score(const Matrix& matrix, std::span<const Row> rows,
                                       const std::stop_token& stop) const {
    return scoreInChunks(rows, stop, [&](std::span<const Row> some, std::span<double> scores) {
        for (std::size_t column = 0; column < weights.size(); ++column) {
            const Scaling scaling = scalings[column];
            const double weight = weights[column];
            matrix[column].values.visit([&](const auto values) {
                for (std::size_t i = 0; i < some.size(); ++i) {
                    scores[i] += linearTerm(scaling, weight, values[some[i]]);
                }
            });
        }
        for (double& sum : scores) {
            sum = linkedScore(link, intercept + sum);
        }
    });
}

ChangedScores LinearScore::scoreChanged(const Matrix& matrix, std::span<const ColumnChange> changes,
                                        const std::stop_token& stop) const {
    return scoreChangedSum(
        matrix, changes, stop,
        [this](std::size_t column, double value) {
            return linearTerm(scalings[column], weights[column], value);
        },
        [this](double sum) { return linkedScore(link, intercept + sum); });
}

Reasons LinearScore::explain(const Matrix& matrix, Row row) const {
    Reasons reasons{.scale = ReasonScale::LogOdds, .base = intercept};
    double sum = 0;
    for (std::size_t column = 0; column < weights.size(); ++column) {
        sum += reasons.contributions.emplace_back(
            linearTerm(scalings[column], weights[column], matrix[column].values[row]));
    }
    if (link == Link::Gentle) {
        reasons.base = gentleLogOdds(intercept);
        const double slope = std::abs(sum) < 1e-8
                                 ? 2 / (1 + 2 * std::abs(intercept))
                                 : (gentleLogOdds(intercept + sum) - reasons.base) / sum;
        for (double& term : reasons.contributions) {
            term *= slope;
        }
    }
    return reasons;
}

std::string LinearScore::formula(std::span<const std::string> columns) const {
    std::vector terms{sql::number(intercept)};
    for (std::size_t column = 0; column < weights.size(); ++column) {
        terms.push_back(fmt::format("({} - {}) * {}", columns[column],
                                    sql::number(scalings[column].centre),
                                    sql::number(scalings[column].factor * weights[column])));
    }
    const std::string margin = sql::sum(terms);
    return link == Link::Logistic ? sql::sigmoid(margin)
                                  : fmt::format("(0.5e0 + {0} / (2e0 + 2e0 * ABS({0})))", margin);
}

nlohmann::json LinearScore::save() const {
    std::vector<double> centres;
    std::vector<double> factors;
    for (const Scaling& scaling : scalings) {
        centres.push_back(scaling.centre);
        factors.push_back(scaling.factor);
    }
    return {
        {"centres", centres}, {"factors", factors}, {"weights", weights}, {"intercept", intercept}};
}

LinearScore LinearScore::load(const nlohmann::json& data, std::size_t columnCount, Link link) {
    const auto centres = saved::numbers(data.at("centres"), columnCount);
    const auto factors = saved::numbers(data.at("factors"), columnCount, 0, largestScalingFactor);
    LinearScore result{
        .link = link,
        .weights =
            saved::numbers(data.at("weights"), columnCount, -largestTermFactor, largestTermFactor),
        .intercept = saved::number(data.at("intercept"), -largestTermFactor, largestTermFactor)};
    for (std::size_t column = 0; column < columnCount; ++column) {
        result.scalings.push_back({centres[column], factors[column]});
    }
    return result;
}

} // namespace fraudlens

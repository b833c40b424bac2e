#include "core/learn/models/linear/newton.h"
#include "core/learn/models/linear_score.h"
#include "core/learn/models/specs.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

using linear::Loss;
using linear::Objective;

class LinearModel final : public Model {
public:
    explicit LinearModel(LinearScore sum) : sum_(std::move(sum)) {}

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const override {
        return sum_.score(matrix, rows, stop);
    }

    [[nodiscard]] Reasons explain(const Matrix& matrix, Row row) const override {
        return sum_.explain(matrix, row);
    }

    [[nodiscard]] nlohmann::json save() const override { return sum_.save(); }

private:
    LinearScore sum_;
};

/// The minimum for a few rows of each class, weighed up. It saves most passes over all of them.
Eigen::VectorXd roughMinimum(const TrainingView& view, const ClassRows& classRows,
                             std::span<const Scaling> scalings, Objective::Terms terms,
                             const std::stop_token& stop) {
    Eigen::VectorXd start = Eigen::VectorXd::Zero(std::ssize(scalings) + 1);
    const std::size_t perClass = std::max<std::size_t>(8192, view.rows.size() / 32);
    if (view.rows.size() < 4 * perClass) {
        return start;
    }
    std::vector<Row> rows;
    for (std::size_t label = 0; label < 2; ++label) {
        const std::size_t all = classRows[label].size();
        const std::size_t taken = std::min(all, perClass);
        for (std::size_t i = 0; i < taken; ++i) {
            rows.push_back(classRows[label][i * all / taken]);
        }
        terms.classWeights[label] *= static_cast<double>(all) / taken;
    }
    Objective objective(view, rows, scalings, terms, stop);
    return minimise(objective, start, 1e-2);
}

LinearScore fitLinear(const TrainingView& view, Link link, Objective::Terms terms, double c,
                      const std::stop_token& stop) {
    const ClassRows classRows = rowsByClass(view);
    LinearScore sum{.link = link};
    for (const Moments& column : columnMoments(view.matrix, classRows, stop)) {
        sum.scalings.push_back(column.standard);
    }
    terms.classWeights = {c * view.classWeights[0], c * view.classWeights[1]};
    Objective objective(view, view.rows, sum.scalings, terms, stop);
    const Eigen::VectorXd best =
        minimise(objective, roughMinimum(view, classRows, sum.scalings, terms, stop), 1e-10);
    sum.weights.assign(best.begin(), best.end() - 1);
    sum.intercept = best[best.size() - 1];
    return sum;
}

ModelSpec withLinearModel(ModelSpec spec, Link link, const Objective::Terms& terms) {
    spec.settings = {{.name = "c",
                      .label = "C",
                      .help = "Higher values follow the training rows more closely.",
                      .defaultValue = 1,
                      .min = 0.0001,
                      .max = 10000,
                      .whole = false}};
    spec.makeLearner = [=](const Settings& settings) {
        return learnerFrom([=, c = settings.at("c")](const TrainingView& view, std::uint64_t,
                                                     const std::stop_token& stop) {
            return std::make_unique<LinearModel>(fitLinear(view, link, terms, c, stop));
        });
    };
    spec.load = [=](const nlohmann::json& data, std::size_t columnCount) {
        return std::make_unique<LinearModel>(LinearScore::load(data, columnCount, link));
    };
    return spec;
}

} // namespace

ModelSpec logisticSpec() {
    return withLinearModel(
        {.id = "logistic",
         .name = "Logistic regression",
         .description = "A weighted sum of the features, read as a probability."},
        Link::Logistic, {.loss = Loss::Logistic});
}

ModelSpec svmSpec() {
    // The intercept is penalised like any weight, as in LIBLINEAR: that makes the minimum unique.
    return withLinearModel(
        {.id = "svm",
         .name = "Linear SVM",
         .description = "The flat boundary that keeps the classes furthest apart."},
        Link::Gentle, {.loss = Loss::SquaredHinge, .interceptPenalty = 1});
}

} // namespace fraudlens

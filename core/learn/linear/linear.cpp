#include "core/learn/common/linear_score.h"
#include "core/learn/common/specs.h"
#include "core/learn/linear/newton.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

using linear::Loss;

class LinearModel final : public RowByRowModel {
public:
    explicit LinearModel(LinearScore sum) : sum_(std::move(sum)) {}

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

    [[nodiscard]] nlohmann::json save() const override { return sum_.save(); }

private:
    LinearScore sum_;
};

Link linkFor(Loss loss) {
    return loss == Loss::Logistic ? Link::Logistic : Link::Gentle;
}

LinearScore fitLinear(const TrainingView& view, Loss loss, double c, const std::stop_token& stop) {
    LinearScore sum{.link = linkFor(loss)};
    for (const Moments& column : columnMoments(view.matrix, rowsByClass(view), stop)) {
        sum.scalings.push_back(column.standard);
    }
    const Eigen::VectorXd best = linear::solve({view, sum.scalings, loss, c, stop});
    sum.weights.assign(best.begin(), best.end() - 1);
    sum.intercept = best[best.size() - 1];
    return sum;
}

ModelSpec withLinearModel(ModelSpec spec, Loss loss) {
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
            return std::make_unique<LinearModel>(fitLinear(view, loss, c, stop));
        });
    };
    spec.load = [=](const nlohmann::json& data, std::size_t columnCount) {
        return std::make_unique<LinearModel>(LinearScore::load(data, columnCount, linkFor(loss)));
    };
    return spec;
}

} // namespace

ModelSpec logisticSpec() {
    return withLinearModel({.id = "logistic",
                            .name = "Logistic regression",
                            .description = "A weighted sum of the features, read as a probability.",
                            .sharesFits = true},
                           Loss::Logistic);
}

ModelSpec svmSpec() {
    return withLinearModel(
        {.id = "svm",
         .name = "Linear SVM",
         .description = "The flat boundary that keeps the classes furthest apart."},
        Loss::SquaredHinge);
}

} // namespace fraudlens

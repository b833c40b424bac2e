#include "core/fitting/expected_loss.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fitting/stored_predictor.h"
#include "core/learn/common/linear_score.h"
#include "core/learn/contract/sql_terms.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

/// The loss whose score is a half.
constexpr double evenLoss = 100;
/// A missing or negative amount counts as this, so that the probability still ranks such rows.
constexpr double leastAmount = 1e-6;

double amountAt(const Matrix& money, Row row) {
    const double rate = money.size() > 1 ? money[1].values[row] : 1;
    return std::clamp(money[0].values[row] * rate, leastAmount, 1e300);
}

class ExpectedLoss final : public Predictor {
public:
    /// `money` gives the amount, then any rate of its currency.
    ExpectedLoss(PredictorPtr inner, Calibration calibration, std::shared_ptr<const Encoding> money)
        : inner_(std::move(inner)), calibration_(std::move(calibration)), money_(std::move(money)) {
    }

    [[nodiscard]] std::vector<FeatureSpec> features() const override {
        std::vector<FeatureSpec> specs = inner_->features();
        addMissingFeatures(specs, featuresOf(*money_));
        return specs;
    }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token& stop) const override {
        std::vector<double> scores = inner_->scoreRows(rows, stop);
        weigh(scores, rows.encoded(*money_).matrix, rows.places());
        return scores;
    }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows& rows,
                                             std::span<const FeatureChange> changes,
                                             const std::stop_token& stop) const override {
        ChangedScores scores = inner_->scoreChanged(rows, changes, stop);
        const std::vector<ColumnChange> ofMoney = encodeChanges(*money_, changes, stop);
        parallelFor(changes.size(), [&](std::size_t change) {
            Matrix money = rows.encoded(*money_).matrix;
            for (const auto& [column, other] : ofMoney[change]) {
                money[column] = other;
            }
            weigh(scores[change], money, rows.places());
        });
        return scores;
    }

    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows& rows,
                                               const std::stop_token& stop) const override {
        std::vector<Reasons> all = inner_->explain(rows, stop);
        const std::vector<double> risks = inner_->scoreRows(rows, stop);
        const auto& [money, featureOfColumn] = rows.encoded(*money_);
        for (std::size_t place = 0; place < all.size(); ++place) {
            if (!all[place].contributions.empty()) {
                toLogProbability(all[place], risks[place]);
                all[place].contributions[featureOfColumn.front()] +=
                    std::log(amountAt(money, rows.places()[place]) / evenLoss);
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<double> riskScores(const FeatureRows& rows,
                                                 std::vector<double> /*scores*/,
                                                 const std::stop_token& stop) const override {
        return inner_->scoreRows(rows, stop);
    }

    [[nodiscard]] std::optional<Calibration> calibration() const override { return calibration_; }

    [[nodiscard]] std::vector<FittedMember> members() const override { return inner_->members(); }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms& terms) const override {
        const std::optional<std::string> risk = inner_->formula(terms);
        if (!risk) {
            return std::nullopt;
        }
        const std::string probability = probabilityFormula(terms.let(*risk));
        const std::string loss = terms.let(fmt::format("{} * GREATEST({}, {})", probability,
                                                       fmt::join(terms.columns(*money_), " * "),
                                                       sql::number(leastAmount)));
        return fmt::format("{0} / ({0} + {1})", loss, sql::number(evenLoss));
    }

    [[nodiscard]] nlohmann::json save(Encodings& encodings) const override {
        return {{"kind", "expected-loss"},
                {"predictor", inner_->save(encodings)},
                {"calibration", calibration_},
                {"encoding", encodings.add(money_)}};
    }

private:
    void weigh(std::span<double> scores, const Matrix& money, std::span<const Row> places) const {
        for (std::size_t place = 0; place < scores.size(); ++place) {
            const double loss = calibration_(scores[place]) * amountAt(money, places[place]);
            scores[place] = loss / (loss + evenLoss);
        }
    }

    /// The log-odds of an expected loss are the logarithms of the probability and the amount,
    /// added.
    void toLogProbability(Reasons& reasons, double risk) const {
        const double own = std::log(calibration_(risk));
        const double usual = std::log(calibration_(
            reasons.scale == ReasonScale::LogOdds ? sigmoid(reasons.base) : reasons.base));
        const double sum = std::reduce(reasons.contributions.begin(), reasons.contributions.end());
        const double factor = std::abs(sum) < 1e-12 ? 0 : (own - usual) / sum;
        for (double& contribution : reasons.contributions) {
            contribution *= factor;
        }
        reasons.base = own - factor * sum;
        reasons.scale = ReasonScale::LogOdds;
    }

    [[nodiscard]] std::string probabilityFormula(const std::string& risk) const {
        using sql::number;
        const auto& [scores, probabilities, share] = calibration_;
        std::string cases = fmt::format("CASE WHEN {} < {} THEN {}", risk, number(scores.front()),
                                        number(probabilities.front()));
        for (std::size_t knot = 1; knot < scores.size(); ++knot) {
            cases += fmt::format(" WHEN {0} < {1} THEN {2} + ({0} - {3}) * {4}", risk,
                                 number(scores[knot]), number(probabilities[knot - 1]),
                                 number(scores[knot - 1]),
                                 number((probabilities[knot] - probabilities[knot - 1]) /
                                        (scores[knot] - scores[knot - 1])));
        }
        return fmt::format("{} ELSE {} END", cases, number(probabilities.back()));
    }

    PredictorPtr inner_;
    Calibration calibration_;
    std::shared_ptr<const Encoding> money_;
};

const Feature& featureOf(const Fitting& fitting, std::size_t column) {
    const std::string& name = fitting.data().table->columns[column].name;
    const auto found =
        std::ranges::find(fitting.features, name, [](const Feature& one) { return one.spec.name; });
    if (found == fitting.features.end()) {
        throw InputError("by=amount needs " + name + " to be a feature.");
    }
    return *found;
}

std::vector<Input> moneyInputs(const Fitting& fitting) {
    const Table& table = *fitting.data().table;
    const Roles& roles = fitting.data().roles;
    if (!roles.amount) {
        throw InputError("by=amount needs an amount column, and " + table.name +
                         " has none. Choose one under Columns, or with --amount.");
    }
    std::vector<Input> inputs{{featureOf(fitting, *roles.amount).spec}};
    if (!roles.currency && table.columns[*roles.amount].marks.empty()) {
        return inputs;
    }
    if (const std::optional<Currencies> mixed = mixedCurrencies(table, roles)) {
        if (roles.choices.rates.empty() || !roles.currency) {
            throw InputError("by=amount needs one currency, and " + table.name + " has " +
                             shortList(mixed->names, 4) +
                             ". With a column that names them, state their rates under Columns, or "
                             "with --rates.");
        }
        Input& rate = inputs.emplace_back(
            Input{featureOf(fitting, *roles.currency).spec, InputKind::LevelValue});
        for (const auto& [name, value] : roles.choices.rates) {
            rate.levels.push_back(name);
            rate.levelValues.push_back(value);
        }
    }
    return inputs;
}

class ByAmount final : public Recipe {
public:
    explicit ByAmount(RecipePtr inner) : inner_(std::move(inner)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        auto money = std::make_shared<const Encoding>(moneyInputs(fitting));
        const std::uint64_t seed = deriveSeed(fitting.seed, "calibrate");
        std::vector<ScoredRow> heldOut;
        for (const Split& split :
             fitting.splitter.choosingSplits({fitting.rows.begin(), fitting.rows.end()}, seed)) {
            const PredictorPtr trial = inner_->fit(fitting.trialOn(split.train(), seed));
            std::ranges::copy(
                rankedRows(trial->scoreRows(fitting.heldOut(split.test), fitting.stop), split.test),
                std::back_inserter(heldOut));
        }
        if (heldOut.empty()) {
            throw InputError("The training rows hold too few " + fitting.data().wording.positives +
                             " to learn probabilities from.");
        }
        rankRows(heldOut);
        return std::make_shared<const ExpectedLoss>(
            inner_->fit(fitting), calibrate(heldOut, fitting.data().labels), std::move(money));
    }

private:
    RecipePtr inner_;
};

} // namespace

PredictorPtr loadExpectedLoss(const nlohmann::json& stored, const PredictorReader& reader) {
    auto calibration = stored.at("calibration").get<Calibration>();
    requireSound(calibration.isSound(), "its expected loss is incomplete");
    return std::make_shared<const ExpectedLoss>(reader.load(stored.at("predictor")),
                                                std::move(calibration),
                                                reader.encodings.at(stored.at("encoding")));
}

RecipePtr byAmount(RecipePtr inner) {
    return std::make_shared<const ByAmount>(std::move(inner));
}

} // namespace fraudlens

#include "core/fitting/by_amount.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {
namespace {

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

    [[nodiscard]] Predictor fit(const Fitting& fitting) const override {
        std::vector<Input> inputs = moneyInputs(fitting);
        const std::uint64_t seed = deriveSeed(fitting.seed, "calibrate");
        std::vector<ScoredRow> heldOut;
        for (const Split& split :
             fitting.splitter.choosingSplits({fitting.rows.begin(), fitting.rows.end()}, seed)) {
            const Predictor trial = inner_->fit(
                {fitting.splitter, fitting.features, split.train(), seed, false, fitting.stop});
            std::ranges::copy(
                rankedRows(trial.score(fitting.features, split.test, fitting.stop), split.test),
                std::back_inserter(heldOut));
        }
        if (heldOut.empty()) {
            throw InputError("The training rows hold too few " + fitting.data().wording.positives +
                             " to learn probabilities from.");
        }
        rankRows(heldOut);
        Predictor fitted = inner_->fit(fitting);
        fitted.loss = {calibrate(heldOut, fitting.data().labels), std::move(inputs)};
        return fitted;
    }

private:
    RecipePtr inner_;
};

} // namespace

RecipePtr byAmount(RecipePtr inner) {
    return std::make_shared<const ByAmount>(std::move(inner));
}

} // namespace fraudlens

#include "core/fitting/portfolio.h"

#include "core/fitting/blend.h"
#include "core/fitting/single_model.h"
#include "core/fitting/training_view.h"
#include "core/learn/boosting/rounds.h"
#include "core/learn/catalogue.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

struct PortfolioModel {
    std::string learner;
    Settings settings;
    std::string name;
    double prior = 1;
    /// In millions of steps: for each million cells of the table, and of the rows that boosting
    /// draws.
    double workOfCells = 0;
    double workOfDrawn = 0;
    bool small = true; ///< Enough so for SQL.

    [[nodiscard]] std::string id() const {
        std::string text = learner;
        for (const auto& [setting, value] : settings) {
            text += fmt::format(":{}={}", setting, value);
        }
        return text;
    }
};

/// The most useful first.
const std::vector<PortfolioModel>& portfolio() {
    static const std::vector<PortfolioModel> models{
        {"boosting", {}, "boosting", 2, 60, 900},
        {"boosting", {{"leaves", 4}, {"rate", 0.1}}, "boosting with small trees", 1, 50, 600},
        {"logistic", {}, "logistic regression", 1, 100, 0},
        {"extra-trees", {{"trees", 200}}, "extra trees", 1, 2000, 0, false},
        {"forest", {}, "random forest", 1, 600, 0, false}};
    return models;
}

class PortfolioRecipe final : public Recipe {
public:
    explicit PortfolioRecipe(const Settings& settings)
        : budget_(1000 * settings.at("work")), onlySmall_(settings.at("exportable") != 0) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& plain) const override {
        constexpr double mostWeighings = 4;
        const Fitting fitting = withEncoding(plain, true);
        const TrainingView& view = fitting.encoded->view;
        const auto rows = static_cast<double>(view.rows.size());
        const auto positives = static_cast<double>(
            std::ranges::count(view.rows, 1, [&](Row row) { return view.labels[row]; }));
        const double rarer = std::min(positives, rows - positives);
        const double drawn = rarer + boosting::rowsWorthDrawing(rarer, rows - rarer);

        std::vector<BlendCandidate> chosen;
        double work = 0;
        for (const PortfolioModel& model : portfolio()) {
            const double own =
                (rows * model.workOfCells + drawn * model.workOfDrawn) * view.matrix.size() / 1e6;
            // Each is fitted at least twice: to be weighed, and for good.
            if (chosen.empty() || (2 * (work + own) <= budget_ && (model.small || !onlySmall_))) {
                chosen.push_back({model.id(),
                                  singleModel(learnerSpec(model.learner), model.settings),
                                  model.prior});
                work += own;
            }
        }
        // Thousands of positives weigh the members well enough in one split.
        const auto splits = static_cast<std::size_t>(
            std::clamp(std::min(budget_ / work - 1, 4000 / rarer), 1.0, mostWeighings));
        return blend(std::move(chosen), splits < 3 ? 1 : splits)->fit(fitting);
    }

private:
    double budget_;
    bool onlySmall_;
};

} // namespace

std::vector<SettingSpec> portfolioSettings() {
    return {
        {"work", "Work",
         "The budget of one fit, in billions of steps: each is about a second on one core.", 6, 1,
         1000},
        {"exportable", "Exportable", "Use only models that are small enough for SQL.", 0, 0, 1}};
}

RecipePtr portfolioBlend(const Settings& stated) {
    return std::make_shared<const PortfolioRecipe>(withDefaults(stated, portfolioSettings()));
}

std::string memberName(const std::string& id) {
    const auto found = std::ranges::find(portfolio(), id, &PortfolioModel::id);
    return found == portfolio().end() ? id : found->name;
}

bool holdsForests(const Predictor& blend) {
    return std::ranges::any_of(blend.members(), [](const FittedMember& member) {
        const auto found = std::ranges::find(portfolio(), member.id, &PortfolioModel::id);
        return found != portfolio().end() && !found->small;
    });
}

} // namespace fraudlens

#include "core/learn/rules/rules.h"

#include "core/learn/common/chunks.h"
#include "core/learn/common/saved.h"
#include "core/learn/common/specs.h"
#include "core/learn/contract/sql_terms.h"
#include "core/learn/rules/phrases.h"
#include "core/learn/rules/rule_search.h"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

constexpr std::size_t mostRules = 5;
constexpr std::size_t mostConditions = 3;

Rule countedRule(const std::vector<Condition>& conditions, const TrainingView& view,
                 const std::stop_token& stop) {
    Rule rule{.conditions = conditions};
    for (const Row row : view.rows) {
        throwIfStopped(stop);
        if (rule.fires(view.matrix, row)) {
            ++rule.alerts;
            rule.positives += view.labels[row];
        }
    }
    return rule;
}

std::unique_ptr<Learner> makeRulesLearner(const Settings& settings) {
    const rules::Limits limits{static_cast<std::size_t>(settings.at("rules")),
                               static_cast<std::size_t>(settings.at("conditions"))};
    return learnerFrom([=](const TrainingView& view, std::uint64_t, const std::stop_token& stop) {
        std::vector<Rule> found;
        for (const auto& conditions : rules::findRules(view, limits, stop)) {
            found.push_back(countedRule(conditions, view, stop));
        }
        return std::make_unique<RulesModel>(std::move(found));
    });
}

std::unique_ptr<Model> loadRules(const nlohmann::json& data, std::size_t columnCount) {
    std::vector<Rule> loaded;
    for (const nlohmann::json& item : saved::list(data.at("rules"), 0, mostRules)) {
        Rule& rule = loaded.emplace_back();
        for (const nlohmann::json& test : saved::list(item.at("conditions"), 1, mostConditions)) {
            rule.conditions.push_back({saved::index(test.at("column"), columnCount),
                                       test.at("below").get<bool>(),
                                       saved::number(test.at("cut"))});
        }

        rule.alerts = saved::index(item.at("alerts"), std::numeric_limits<Row>::max());
        rule.positives = saved::index(item.at("positives"), rule.alerts + 1);
        saved::require(rule.alerts > 0, "a rule's number of alerts");
    }
    return std::make_unique<RulesModel>(std::move(loaded));
}

} // namespace

bool Rule::fires(const Matrix& matrix, Row row) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        return condition.holds(matrix[condition.column].values[row]);
    });
}

std::string Rule::phrase(std::span<const Input> inputs) const {
    std::string text;
    for (const Condition& condition : conditions) {
        text += (text.empty() ? "" : " and ") + rules::phraseOf(condition, inputs);
    }
    return text;
}

RulesModel::RulesModel(std::vector<Rule> rules) : rules_(std::move(rules)) {
    std::ranges::sort(
        rules_, {}, [](const Rule& rule) { return std::pair(-rule.precision(), rule.conditions); });
}

std::optional<std::string> RulesModel::formula(std::span<const std::string> columns) const {
    std::string cases;
    for (const Rule& rule : rules_) {
        for (const Condition& condition : rule.conditions) {
            cases += fmt::format("{} {} {} {}",
                                 &condition == rule.conditions.data() ? "\n WHEN" : " AND",
                                 columns[condition.column],
                                 condition.below ? "<" : ">=", sql::number(condition.cut));
        }
        cases += " THEN " + sql::number(rule.precision());
    }
    return cases.empty() ? sql::number(0) : "CASE" + cases + " ELSE 0e0 END";
}

const Rule* RulesModel::bestFiring(const Matrix& matrix, Row row) const {
    const auto best =
        std::ranges::find_if(rules_, [&](const Rule& rule) { return rule.fires(matrix, row); });
    return best == rules_.end() ? nullptr : &*best;
}

std::vector<double> RulesModel::score(const Matrix& matrix, std::span<const Row> rows,
                                      const std::stop_token& stop) const {
    return scoreInChunks(rows, stop, [&](std::span<const Row> some, std::span<double> scores) {
        std::ranges::transform(some, scores.begin(), [&](Row row) {
            const Rule* rule = bestFiring(matrix, row);
            return rule != nullptr ? rule->precision() : 0;
        });
    });
}

Reasons RulesModel::explainRow(const Matrix& matrix, Row row) const {
    Reasons reasons{.contributions = std::vector<double>(matrix.size())};
    if (const Rule* rule = bestFiring(matrix, row)) {
        for (const Condition& condition : rule->conditions) {
            reasons.contributions[condition.column] = rule->precision();
        }
    }
    return reasons;
}

nlohmann::json RulesModel::save() const {
    auto items = nlohmann::json::array();
    for (const Rule& rule : rules_) {
        auto conditions = nlohmann::json::array();
        for (const Condition& test : rule.conditions) {
            conditions.push_back(
                {{"column", test.column}, {"below", test.below}, {"cut", test.cut}});
        }
        items.push_back({{"conditions", conditions},

                         {"alerts", rule.alerts},
                         {"positives", rule.positives}});
    }
    return {{"rules", items}};
}

ModelSpec rulesSpec() {
    return {.id = "rules",
            .name = "Rules",
            .description = "A few plain rules with round numbers, to read out.",
            .settings = {{.name = "rules",
                          .label = "Rules",
                          .help = "The most rules.",
                          .defaultValue = mostRules,
                          .min = 1,
                          .max = mostRules},
                         {.name = "conditions",
                          .label = "Conditions",
                          .help = "The most conditions in one rule.",
                          .defaultValue = mostConditions,
                          .min = 1,
                          .max = mostConditions}},
            .usesWeights = false,
            .makeLearner = makeRulesLearner,
            .load = loadRules};
}

} // namespace fraudlens

#include "core/scoring/saved_rules.h"

#include "core/features/feature_terms.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr std::string_view ruleColumnPrefix = "fires where ";

} // namespace

FeatureSpec ruleFeature(const std::string& condition) {
    const std::string name = std::string(ruleColumnPrefix) + condition;
    return {name, name};
}

bool isRuleColumn(std::string_view name) {
    return name.starts_with(ruleColumnPrefix);
}

void addRuleColumn(FeaturePlan& plan, std::vector<ValueList>& lists, const Dataset& data,
                   const std::string& condition) {
    const std::string name = ruleFeature(condition).column;
    if (plan.findComputed(name) != nullptr) {
        return;
    }
    FilterScope scope = ruleScopeOf(data);
    // New rows come after all that is listed now.
    scope.listClock.clear();
    scope.lists = [&lists, read = scope.lists](const ValueList::Source& source) {
        const auto known = std::ranges::find(lists, source, &ValueList::source);
        return known != lists.end() ? *known : lists.emplace_back(read(source));
    };
    plan.computed.push_back({name, parseCondition(scope, condition)});
}

Rulings rulingsOf(const TrainedModel& model, const std::shared_ptr<const Table>& table,
                  const std::shared_ptr<const Table>& history) {
    std::vector<FeatureSpec> specs(model.rules.size());
    std::ranges::transform(model.rules, specs.begin(),
                           [](const PolicyRule& rule) { return ruleFeature(rule.condition); });
    std::vector<Rulings::Rule> rules;
    for (const Feature& fires : makeFeatures(model.plan, specs, table, history)) {
        RowSet rows(table->rowCount);
        for (Row row = 0; row < table->rowCount; ++row) {
            if (fires.numbers[row] != 0) {
                rows.add(row);
            }
        }
        rules.push_back({model.rules[rules.size()].action, std::move(rows)});
    }
    return Rulings(std::move(rules));
}

std::string ruleReason(const TrainedModel& model, const Rulings& rulings, Row row, double score) {
    constexpr std::array kinds{"Allow", "Review", "Block"};
    constexpr std::size_t longest = 120;
    // The block threshold goes before a review rule.
    if (const std::optional<std::size_t> place = rulings.ruleOf(row);
        place && rulings.of(row) == model.policy.decide(score, rulings.of(row))) {
        const PolicyRule& rule = model.rules[*place];
        return fmt::format("{} rule: {}", kinds.at(static_cast<std::size_t>(rule.action)),
                           shortened(rule.shownName(), longest));
    }
    return model.entry.isRule() && score > 0 ? "Rule: " + shortened(entryName(model.entry), longest)
                                             : "";
}

std::string decisionReasons(const TrainedModel& model, const Rulings& rulings, Row row,
                            double score, const std::string& ofScore) {
    const std::string rule = ruleReason(model, rulings, row, score);
    if (rule.empty()) {
        return ofScore;
    }
    return isAlert(score, model.policy.lowest()) && !ofScore.empty() ? rule + "; " + ofScore : rule;
}

} // namespace fraudlens

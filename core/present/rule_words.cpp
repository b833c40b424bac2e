#include "core/present/rule_words.h"

#include "core/base/format.h"
#include "core/present/sentences.h"
#include "core/table/words.h"
#include "core/thresholds/outcomes.h"
#include "core/workflow/uses.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

std::vector<std::string> ruleFigures(const Comparison& comparison, const Standing& rule,
                                     const Standing* model) {
    const Duel duel = duelWithRule(comparison, model != nullptr ? *model : rule, rule);
    const Confusion counts = rule.tuning->curve.at(rule.tuning->policyAt({}).threshold).counts;
    std::vector<std::string> cells{formatCount(counts.alerts()), formatCount(duel.other.caught),
                                   formatPercent(counts.precision()),
                                   formatPercent(counts.recall())};
    if (!comparison.data->amounts.empty()) {
        cells.push_back(formatAmount(duel.other.amount));
    }
    if (model != nullptr) {
        cells.insert(cells.end(), {formatCount(duel.model.caught), formatCount(duel.other.alone),
                                   formatCount(duel.model.alone)});
    }
    return cells;
}

/// "+12", "−3", or "0".
std::string signedCount(double change) {
    const std::string size = formatCount(std::abs(change));
    return size == "0" ? size : (change > 0 ? "+" : "−") + size;
}

std::string verdictOn(const PolicyRule& rule, const RuleEffect& effect) {
    const auto& [with, without] = effect;
    if (with.rows() == 0) {
        return "never fires";
    }
    if (with.tp == without.tp && with.fp == without.fp && with.blocks() == without.blocks()) {
        return "adds nothing";
    }
    if (rule.action == Decision::Allow) {
        return with.fp == without.fp ? "only misses more" : "";
    }
    return with.tp == without.tp && with.blockedTp == without.blockedTp ? "catches no more" : "";
}

} // namespace

Grid policyRuleGrid(const Comparison* comparison, const Setup& setup) {
    const std::vector<PolicyRule>& rules = setup.aim.rules;
    if (rules.empty()) {
        return {};
    }
    Grid grid{{"Rule", "Does", "Fires on", "Reviews", "Blocks", "Caught", "False alerts"}};
    for (const PolicyRule& rule : rules) {
        grid.push_back(
            {shortened(rule.shownName(), 60), std::string(nameOf(rule.action)), "not run"});
    }
    if (comparison != nullptr && comparison->aim.rules == rules && !comparison->standings.empty()) {
        const Dataset& data = *comparison->data;
        const Aim& aim = comparison->aim;
        const Standing& chosen = chosenStanding(*comparison, setup);
        Policy policy = chosen.tuning->policyAt(setup.policy);
        // Their score is the rules again, which would hide what each adds.
        policy = isRulesAlone(chosen.result.entry) ? Policy() : policy;
        if (!data.amounts.empty()) {
            grid.front().emplace_back(aim.reviewCost ? "Savings" : "Amount caught");
        }
        grid.front().emplace_back("Note");
        const Costs costs = aim.reviewCost ? aim.costs() : Costs();
        const std::vector<RuleEffect> effects = ruleEffects(data, *chosen.tuning, policy);
        for (std::size_t place = 0; place < rules.size(); ++place) {
            const auto& [with, without] = effects[place];
            std::vector<std::string>& line = grid[place + 1];
            line.back() = formatCount(with.rows());
            line.insert(line.end(),
                        {signedCount(with.reviews() - without.reviews()),
                         signedCount(with.blocks() - without.blocks()),
                         signedCount(with.tp - without.tp), signedCount(with.fp - without.fp)});
            if (!data.amounts.empty()) {
                line.push_back(signedCount(with.savings(costs) - without.savings(costs)));
            }
            line.push_back(verdictOn(rules[place], effects[place]));
        }
    }
    const std::size_t width = grid.front().size();
    std::ranges::for_each(grid, [&](auto& line) { line.resize(width); });
    return grid;
}

std::string policyRuleFootnote(const Comparison& comparison, const Setup& setup) {
    const Entry& entry = chosenStanding(comparison, setup).result.entry;
    return fmt::format("What each rule adds to {}the other rules, on the tested rows.{}",
                       isRulesAlone(entry) ? "" : shortened(entryName(entry), 60) + " and ",
                       listWarning(comparison));
}

const Standing* modelBesideRules(const Comparison& comparison, const Setup& setup) {
    std::vector<Placing> placings = rank(comparison, setup.rankBy);
    std::erase_if(placings, [](const Placing& one) {
        return one.standing->hasOwnPolicy() || !one.standing->result.complete();
    });
    const auto chosen = std::ranges::find(placings, setup.selected,
                                          [](const Placing& one) { return one.standing->id(); });
    return placings.empty()           ? nullptr
           : chosen != placings.end() ? chosen->standing
                                      : placings.front().standing;
}

Duel duelWithRule(const Comparison& comparison, const Standing& model, const Standing& rule) {
    return duelOf(*comparison.data, model.tuning->tested->ranked, rule.tuning->tested->ranked,
                  rule.ownAlerts());
}

Grid ruleGrid(const Comparison* comparison, const Setup& setup) {
    if (std::ranges::none_of(setup.entries, isComparedRule, &ListedEntry::entry)) {
        return {};
    }
    const Standing* model = comparison != nullptr ? modelBesideRules(*comparison, setup) : nullptr;
    std::vector<std::string> header{"Rule", "Alerts", "Caught", "Precision", "Recall"};
    if (comparison != nullptr && !comparison->data->amounts.empty()) {
        header.emplace_back("Amount caught");
    }
    if (model != nullptr) {
        header.insert(header.end(), {"Model catches", "Only rule", "Only model"});
    }
    Grid grid{header};
    for (const auto& [entry, ticked] : setup.entries) {
        if (!isComparedRule(entry)) {
            continue;
        }
        const Standing* rule = comparison != nullptr ? comparison->find(entry.id) : nullptr;
        std::vector<std::string> line{rule != nullptr && !rule->result.failure.empty() ? "failed"
                                                                                       : "not run"};
        if (rule != nullptr && rule->result.complete()) {
            line = ruleFigures(*comparison, *rule, model);
        }
        line.insert(line.begin(), shortened(entryName(entry), 80) +
                                      (entry.id == setup.currentPractice ? ", in use today" : ""));
        line.resize(header.size());
        grid.push_back(std::move(line));
    }
    return grid;
}

std::string ruleFootnote(const Comparison& comparison, const Setup& setup) {
    if (std::ranges::none_of(comparison.standings, &Standing::hasOwnPolicy)) {
        return {};
    }
    std::string note = "Counted on the tested rows.";
    if (const Standing* model = modelBesideRules(comparison, setup)) {
        note += fmt::format(" The model is {}, given as many alerts as each rule.",
                            entryName(model->result.entry));
    }
    return withFlattery(note, comparison.standings);
}

} // namespace fraudlens

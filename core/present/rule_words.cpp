#include "core/present/rule_words.h"

#include "core/base/format.h"
#include "core/present/sentences.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

std::vector<std::string> ruleFigures(const Comparison& comparison, const Standing& rule,
                                     const Standing* model) {
    const Duel duel = duelWithRule(comparison, model != nullptr ? *model : rule, rule);
    const Confusion counts = rule.tuning->curve.countsUnder(rule.tuning->policyAt({}));
    std::vector<std::string> cells{formatCount(duel.alerts), formatCount(duel.other.caught),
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

} // namespace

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
                  rule.alertsAt(rule.tuning->policyAt({})));
}

Grid ruleGrid(const Comparison* comparison, const Setup& setup) {
    if (std::ranges::none_of(setup.entries, &Entry::isRule, &ListedEntry::entry)) {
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
        if (!entry.isRule()) {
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

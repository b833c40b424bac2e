#include "core/present/recommendation.h"

#include "core/base/format.h"
#include "core/fitting/catalogue.h"
#include "core/present/desk_words.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "core/splits/plan_words.h"
#include "core/table/words.h"
#include "core/workflow/uses.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string moneySentence(const Confusion& counts, const Tuning& tuning, const Dataset& data,
                          const Aim& aim) {
    if (data.amounts.empty()) {
        return "The data has no amount column, so no money is counted.";
    }
    const double all = tuning.curve.point(tuning.curve.size() - 1).counts.amountCaught;
    const std::string caught = fmt::format(
        "The {} caught are worth {} of {}{} ({}), by the column {}.", data.wording.positives,
        formatAmount(counts.amountCaught), formatAmount(all), currencySuffix(data),
        formatPercent(counts.amountCaught / all), data.plan.amount);
    if (!aim.reviewCost) {
        return caught + " No cost of review was stated, so none is taken off.";
    }
    const double savings = counts.savings(*aim.reviewCost);
    return fmt::format("{} Reviews at {} each cost {}, which leaves {} of {}.", caught,
                       formatAmount(*aim.reviewCost),
                       formatAmount(*aim.reviewCost * counts.alerts()),
                       savings < 0 ? "a loss" : "savings", formatAmount(std::abs(savings)));
}

std::string adviceSentence(const Comparison& comparison, const Standing& standing,
                           const Confusion& expected, const std::optional<Policy>& stated) {
    const Wording& words = comparison.data->wording;
    const Tuning& tuning = *standing.tuning;
    const OperatingPoint point = tuning.pointAt(stated);
    const std::string name = entryName(standing.result.entry);
    const bool checked = tuning.checked && !stated;
    const bool onNewRows = checked && !standing.result.entry.chosenOnAllRows;
    std::string outcome =
        outcomeSentence(expected, words, checked ? tuning.checked->days : tuning.tested->days);
    outcome = (onNewRows ? "In a trial on new rows, it " : "On the tested rows it ") +
              std::string(1, lowerCase(outcome.front())) + outcome.substr(1);
    if (checked && comparison.aim.goal.spec->countsGroups) {
        outcome += fmt::format(" They fall on {} {} a day.",
                               formatNumber(tuning.checked->used / *tuning.checked->days, 3),
                               words.groups);
    }
    if (!tuning.tested->beatsChance) {
        return fmt::format("Do not rely on {}: it cannot be told from chance. {}", name, outcome);
    }
    if (point.threshold == noAlertsThreshold) {
        return fmt::format("Raise no alerts with {}: no threshold saves money.", name);
    }
    const std::string threshold = formatThreshold(tuning.curve, point.threshold);
    if (stated) {
        return fmt::format("Use {} and alert at a score of {} or more. {}", name, threshold,
                           outcome);
    }
    const std::string goal = goalPhrase(comparison.aim.goal, words);
    if (!tuning.goalMet()) {
        return fmt::format("Do not count on {} from {}. {}", goal, name, outcome);
    }
    return fmt::format("For {}, use {} and alert at a score of {} or more. {}", goal, name,
                       threshold, outcome);
}

std::string settingsText(const Entry& entry) {
    if (entry.isRule()) {
        return entry.subject;
    }
    if (!entry.spec().learns) {
        return entry.spec().description;
    }
    std::vector<std::string> parts{entry.model};
    const Settings settings = fullSettings(entry);
    for (const SettingSpec& setting : entry.spec().settings) {
        const double value = settings.at(setting.name);
        parts.push_back(setting.name + " " +
                        (setting.isSwitch() ? (value == 0 ? "no" : "yes")
                         : value == 0       ? "automatic"
                                            : formatExact(value)));
    }
    parts.push_back(
        fmt::format("balancing {}", balanceIds[static_cast<std::size_t>(entry.balance)]));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

Recommendation recommend(const Comparison& comparison, const Setup& setup) {
    const Dataset& data = *comparison.data;
    const Aim& aim = comparison.aim;
    const std::optional<Policy>& stated = setup.policy;
    const std::vector<Placing> placings = rank(comparison, setup.rankBy);
    const Standing& chosen = *chosenStanding(comparison, placings, setup.selected);
    const Tuning& tuning = *chosen.tuning;
    const Estimate expected = tuning.expected(data, stated);
    std::string sentence = adviceSentence(comparison, chosen, expected.counts, stated);
    if (const Standing* best = recommended(placings); best == nullptr && !stated) {
        sentence.insert(0, placings.size() > 1 ? "No model can be recommended. " : "");
    } else if (best != nullptr && best != &chosen) {
        sentence += " The ranking recommends " + entryName(best->result.entry) + " instead.";
    }
    return {.policy = tuning.policyAt(stated),
            .sentence = std::move(sentence),
            .figures = thresholdGrid(tuning, stated, data, aim),
            .trust = (stated ? "This threshold was set by hand. If these rows guided it, the "
                               "figures may flatter it."
                             : trustSentence(chosen, aim)) +
                     " " + rangeSentence(expected),
            .money = data.currencies
                         ? fmt::format("The {} caught are worth {}.", data.wording.positives,
                                       caughtByCurrency(tuning, stated, data))
                         : moneySentence(expected.counts, tuning, data, aim)};
}

Grid methodGrid(const Comparison& comparison) {
    const Dataset& data = *comparison.data;
    const SplitPlan& plan = *comparison.plan;
    std::vector<std::string> features;
    features.reserve(data.features.size());
    for (const Feature& feature : std::span(data.features).first(data.featureCount())) {
        if (feature.spec.kind != FeatureKind::History) {
            features.push_back(feature.spec.name);
        }
    }
    if (const std::size_t history = data.featureCount() - features.size(); history > 0) {
        features.insert(features.begin(),
                        formatCount(history, "history feature", "history features"));
    }
    Grid grid{{"Setting", "Value"},
              {"Validation",
               planPhrase(plan.summary, data.wording) + ". " + protocolSentence(plan.reason)},
              {"Goal", goalPhrase(comparison.aim.goal, data.wording)},
              {"True share", comparison.aim.trueShare ? formatPercent(comparison.aim.trueShare)
                                                      : "as in the file"},
              {"Seed", std::to_string(plan.validation.seed)},
              {"Features", shortList(features, 100)}};
    for (const Standing& standing : comparison.standings) {
        grid.push_back(
            {shortened(entryName(standing.result.entry), 80), settingsText(standing.result.entry)});
    }
    for (const NewColumn& column : data.roles.choices.newColumns) {
        grid.push_back({"New column", shortened(column.name + " = " + column.formula, 300)});
    }
    grid.push_back({"Data fingerprint", data.table->fingerprint});
    grid.push_back({"Made with", "FraudLens " FRAUDLENS_VERSION});
    return grid;
}

} // namespace fraudlens

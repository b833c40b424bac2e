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

std::string moneySentence(const Confusion& counts, const Rates& rates, const Dataset& data,
                          const Setup& setup) {
    if (data.amounts.empty()) {
        return "The data has no amount column, so no money is counted.";
    }
    const auto money = [&](double amount) {
        return formatRounded(rates.monthly(amount)) + currencySuffix(data, setup.report);
    };
    const std::string caught = fmt::format(
        "The {} that it catches are worth about {}{}, by the column {}. The business keeps that "
        "money, if each one is stopped in time.",
        data.wording.positives, money(counts.amountCaught), rates.aMonth(), data.plan.amount);
    const Aim& aim = setup.aim;
    if (!aim.reviewCost) {
        return caught + " No cost of review was stated, so none is taken off.";
    }
    std::string costs =
        fmt::format("Reviews at {} each cost it about {}.", formatNumber(*aim.reviewCost),
                    money(*aim.reviewCost * counts.reviews()));
    if (counts.blockedFp > 0) {
        costs += aim.blockCost ? fmt::format(" Wrong blocks at {} each cost it about {}.",
                                             formatNumber(*aim.blockCost),
                                             money(*aim.blockCost * counts.blockedFp))
                               : " No cost of a wrong block was stated, so none is taken off.";
    }
    const double savings = counts.savings(aim.costs());
    return fmt::format("{} {} In all, the business {} about {}{}.", caught, costs,
                       savings < 0 ? "loses" : "gains", money(std::abs(savings)), rates.aMonth());
}

/// "catches about 60% of the frauds, with about 25 alerts a day."
std::string roundedOutcome(const Confusion& counts, const Rates& rates, const Wording& words) {
    if (counts.alerts() == 0) {
        return "raises no alerts.";
    }
    const std::string reviews = formatRounded(rates.daily(counts.reviews()));
    const std::string work =
        counts.blocks() == 0 ? reviews + " alerts"
                             : fmt::format("{} blocks and {} reviews",
                                           formatRounded(rates.daily(counts.blocks())), reviews);
    return fmt::format("catches about {} of the {}, with about {}{}.",
                       formatRoundedPercent(counts.recall()), words.positives, work, rates.aDay());
}

/// "use Boosting and alert at a score of 0.2 or more".
std::string actionPhrase(const Comparison& comparison, const Standing& standing,
                         const Policy& policy) {
    const Entry& entry = standing.result.entry;
    if (isRulesAlone(entry)) {
        return "use the rules alone";
    }
    const std::size_t rules = comparison.aim.rules.size();
    std::string use = "use " + entryName(entry) +
                      (rules == 0 ? "" : " beside " + formatCount(rules, "rule", "rules"));
    if (entry.isRule()) {
        return use;
    }
    const std::string thresholds = policyPhrase(policy, [&](double threshold) {
        return formatThreshold(standing.tuning->curve, threshold);
    });
    if (thresholds.empty()) {
        return "use the rules alone, as no score of " + entryName(entry) + " adds to them";
    }
    return use + (rules > 0 || policy.blocksByScore() ? ". Let it " : " and ") + thresholds;
}

std::string adviceSentence(const Comparison& comparison, const Standing& standing,
                           const Confusion& expected, const std::optional<Policy>& stated,
                           Digits digits) {
    const Wording& words = comparison.data->wording;
    const Tuning& tuning = *standing.tuning;
    const std::string name = entryName(standing.result.entry);
    const bool checked = tuning.checked && !stated;
    const bool onNewRows = checked && !standing.result.entry.chosenOnAllRows;
    const std::optional<double> days = tuning.expectedDays(stated);
    std::string outcome = digits == Digits::Full
                              ? outcomeSentence(expected, words, days)
                              : roundedOutcome(expected, ratesOf(tuning, days), words);
    outcome.front() = lowerCase(outcome.front());
    outcome.insert(0, onNewRows ? "In a check on rows that did not set the threshold, it "
                                : "On the tested rows it ");
    if (checked && comparison.aim.goal.spec->countsGroups) {
        outcome += fmt::format(" The alerts concern {} {} a day.",
                               formatNumber(tuning.checked->used / *tuning.checked->days, 3),
                               words.groups);
    }
    if (!tuning.tested->beatsChance) {
        return fmt::format("Do not rely on {}: it cannot be told from chance. {}", name, outcome);
    }
    const Policy policy = tuning.policyAt(stated);
    if (policy.lowest() == noAlertsThreshold && tuning.countsAt(stated).alerts() == 0) {
        return fmt::format("Raise no alerts with {}: no threshold saves money.", name);
    }
    const std::string action = actionPhrase(comparison, standing, policy);
    if (stated) {
        return fmt::format("U{}. {}", action.substr(1), outcome);
    }
    const std::string goal = aimPhrase(comparison.aim, words);
    if (!tuning.goalMet()) {
        return fmt::format("Do not count on {} for {}. {}", name, goal, outcome);
    }
    return fmt::format("For {}, {}. {}", goal, action, outcome);
}

std::string settingsText(const Entry& entry) {
    if (entry.isRule()) {
        return isRulesAlone(entry) ? "The policy's rules, with no model" : entry.subject;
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

Recommendation recommend(const Comparison& comparison, const Setup& setup, Digits digits) {
    const Dataset& data = *comparison.data;
    const Aim& aim = comparison.aim;
    const std::optional<Policy>& stated = setup.policy;
    const std::vector<Placing> placings = rank(comparison, setup.rankBy);
    const Standing& chosen = *chosenStanding(comparison, placings, setup.selected);
    const Tuning& tuning = *chosen.tuning;
    const Estimate expected = tuning.expected(data, stated);
    std::string sentence = adviceSentence(comparison, chosen, expected.counts, stated, digits);
    if (const Standing* best = recommended(placings); best == nullptr && !stated) {
        sentence.insert(0, placings.size() > 1 ? "No model can be recommended. " : "");
    } else if (best != nullptr && best != &chosen) {
        sentence += " The ranking recommends " + entryName(best->result.entry) + " instead.";
    }
    return {.policy = tuning.policyAt(stated),
            .sentence = std::move(sentence),
            .figures = thresholdGrid(tuning, stated, data, aim, digits),
            .trust = (stated ? "This threshold was set by hand. If you chose it by looking at "
                               "these rows, the figures may be optimistic." +
                                   listWarning(comparison)
                             : trustSentence(comparison, chosen, digits)) +
                     " " + rangeSentence(expected, digits),
            .money =
                data.currencies
                    ? fmt::format("The {} caught are worth {}.", data.wording.positives,
                                  caughtByCurrency(tuning, stated, data))
                    : moneySentence(expected.counts, ratesOf(tuning, tuning.expectedDays(stated)),
                                    data, setup)};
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
              {"Goal of the ranking", aimPhrase(comparison.aim, data.wording)},
              {"True share", comparison.aim.trueShare ? formatPercent(comparison.aim.trueShare)
                                                      : "as in the file"},
              {"Seed", std::to_string(plan.validation.seed)},
              {"Features", shortList(features, 100)}};
    for (const Standing& standing : comparison.standings) {
        grid.push_back(
            {shortened(entryName(standing.result.entry), 80), settingsText(standing.result.entry)});
    }
    for (const PolicyRule& rule : comparison.aim.rules) {
        grid.push_back(
            {shortened(rule.name.empty() ? "Rule" : rule.name, 80),
             fmt::format("{} if {}", nameOf(rule.action), shortened(rule.condition, 300))});
    }
    for (const NewColumn& column : data.roles.choices.newColumns) {
        grid.push_back({"New column", shortened(column.name + " = " + column.formula, 300)});
    }
    grid.push_back({"Data fingerprint", data.table->fingerprint});
    grid.push_back({"Made with", "FraudLens " FRAUDLENS_VERSION});
    return grid;
}

} // namespace fraudlens

#include "core/present/recommendation.h"

#include "core/base/format.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string moneySentence(const Confusion& counts, const Tuning& tuning, const Dataset& data,
                          const Aim& aim) {
    if (data.amounts.empty()) {
        return "The data has no amount column, so no money is counted.";
    }
    const double all = tuning.curve.point(tuning.curve.size() - 1).counts.amountCaught;
    const std::string caught =
        fmt::format("The {} caught are worth {} of {} ({}).", data.wording.positives,
                    formatAmount(counts.amountCaught), formatAmount(all),
                    formatPercent(counts.amountCaught / all));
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
                           std::optional<double> stated) {
    const Wording& words = comparison.data->wording;
    const Tuning& tuning = *standing.tuning;
    const OperatingPoint point = tuning.pointAt(stated);
    const std::string name = entryName(standing.result.entry);
    if (point.threshold == noAlertsThreshold) {
        return fmt::format("Raise no alerts with {}: no threshold saves money.", name);
    }
    const std::string threshold = formatThreshold(tuning.curve, point.threshold);
    const std::string goal = goalPhrase(comparison.aim.goal, words);
    std::string outcome =
        outcomeSentence(stated ? point.counts : tuning.expected(), words, tuning.tested->days);
    outcome.front() = static_cast<char>(std::tolower(outcome.front()));
    if (stated) {
        return fmt::format("Use {} and alert at a score of {} or more: on the tested rows that {}",
                           name, threshold, outcome);
    }
    if (!tuning.holds(comparison.aim.goal)) {
        return fmt::format(
            "Do not count on {} from {}: checked on rows that did not choose the threshold, it {}",
            goal, name, outcome);
    }
    return fmt::format("For {}, use {} and alert at a score of {} or more. {} it {}", goal, name,
                       threshold,
                       tuning.checked ? "Checked on rows that did not choose the threshold,"
                                      : "On the tested rows",
                       outcome);
}

std::string settingsText(const Entry& entry) {
    if (entry.isColumn()) {
        return "Read from the file.";
    }
    std::vector<std::string> parts{entry.model};
    for (const auto& [name, value] : fullSettings(entry)) {
        parts.push_back(name + " " + (value == 0 ? "automatic" : formatExact(value)));
    }
    parts.push_back(
        fmt::format("balancing {}", balanceIds[static_cast<std::size_t>(entry.balance)]));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

Recommendation recommend(const Comparison& comparison, const Standing& standing,
                         std::optional<double> stated) {
    const Dataset& data = *comparison.data;
    const Aim& aim = comparison.aim;
    const Tuning& tuning = *standing.tuning;
    const OperatingPoint point = tuning.pointAt(stated);
    return {.threshold = point.threshold,
            .sentence = adviceSentence(comparison, standing, stated),
            .figures =
                thresholdGrid(point.counts, stated ? std::nullopt : tuning.checked, data, aim),
            .trust = stated ? "This threshold was set by hand. If these rows guided it, the "
                              "figures may flatter it."
                            : checkedSentence(tuning, data, aim),
            .money = moneySentence(stated ? point.counts : tuning.expected(), tuning, data, aim)};
}

Grid methodGrid(const Comparison& comparison) {
    const Dataset& data = *comparison.data;
    const SplitPlan& plan = *comparison.plan;
    std::vector<std::string> features;
    features.reserve(data.features.size());
    for (const Feature& feature : data.features) {
        features.push_back(feature.spec.name);
    }
    Grid grid{{"Setting", "Value"},
              {"Validation", plan.description + ". " + plan.reason},
              {"Goal", goalPhrase(comparison.aim.goal, data.wording)},
              {"True share", comparison.aim.trueShare ? formatPercent(comparison.aim.trueShare)
                                                      : "as in the file"},
              {"Seed", std::to_string(plan.validation.seed)},
              {"Features", fmt::format("{}", fmt::join(features, ", "))}};
    for (const Standing& standing : comparison.standings) {
        grid.push_back({entryName(standing.result.entry), settingsText(standing.result.entry)});
    }
    grid.push_back({"Data fingerprint", data.table->fingerprint});
    grid.push_back({"Made with", "FraudLens " FRAUDLENS_VERSION});
    return grid;
}

} // namespace fraudlens

#include "core/present/desk_words.h"

#include "core/base/format.h"
#include "core/present/figures.h"
#include "core/table/words.h"
#include "core/workflow/uses.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr double daysInMonth = 365.25 / 12;

} // namespace

std::string currencySuffix(const Dataset& data) {
    const Roles& roles = data.roles;
    if (!roles.amount) {
        return "";
    }
    const auto unit =
        std::ranges::find(roles.choices.rates, 1.0, [](const auto& rate) { return rate.second; });
    if (!roles.choices.rates.empty()) {
        return unit == roles.choices.rates.end() ? "" : " " + unit->first;
    }
    std::vector<std::string> names =
        currenciesOf(data.table->columns[*roles.amount],
                     roles.currency ? &data.table->columns[*roles.currency] : nullptr)
            .names;
    std::erase(names, "");
    return names.size() == 1 ? " " + names.front() : "";
}

Grid segmentGrid(const Dataset& data, const TestedRows& tested, const Segments& segments,
                 const Policy& policy, std::vector<std::uint32_t>* places) {
    Grid grid{{"", "Rows", "Caught", "Missed", "False alerts", "Recall", "Precision"}};
    if (!data.amounts.empty()) {
        grid[0].insert(grid[0].end(), {"Amount caught", "Amount missed"});
    }
    const std::vector<Confusion> all = segments.countsAt(data, tested, policy);
    for (std::uint32_t place = 0; place < all.size(); ++place) {
        const Confusion& counts = all[place];
        if (counts.rows() == 0) {
            continue;
        }
        const auto [precision, recall, f1] = qualityFigures(plainEstimate(counts), data.wording);
        grid.push_back({shortened(segments.names[place]), formatCount(counts.rows()),
                        formatCount(counts.tp), formatCount(counts.fn), formatCount(counts.fp),
                        counts.positives() > 0 ? recall.text() : "–", precision.text()});
        if (!data.amounts.empty()) {
            grid.back().insert(
                grid.back().end(),
                {formatAmount(counts.amountCaught),
                 formatAmount(std::max(0.0, segments.atStake[place] - counts.amountCaught))});
        }
        if (places != nullptr) {
            places->push_back(place);
        }
    }
    return grid;
}

Grid budgetGrid(const Comparison& comparison, const Standing& chosen, const Policy& policy) {
    const Dataset& data = *comparison.data;
    const Tuning& tuning = *chosen.tuning;
    const std::optional<double> days = tuning.tested->days;
    const std::string period = days ? " a month" : "";
    const std::string unit = currencySuffix(data);
    Grid grid{{"Budget, in hindsight", days ? "Alerts a day" : "Alerts", "Precision", "Recall"}};
    if (!data.amounts.empty()) {
        grid[0].push_back((comparison.aim.reviewCost ? "Savings" : "Amount caught") + period);
    }
    const Confusion own = tuning.curve.countsUnder(policy);
    for (const auto& [name, factor] : {std::pair("Half", 0.5), {"As chosen", 1}, {"Double", 2}}) {
        const ThresholdChoice choice = choose(tuning.curve, alertBudget(factor * own.alerts()));
        const Confusion counts = factor == 1 ? own : choice.point.counts;
        grid.push_back({name, formatNumber(counts.alerts() / days.value_or(1), 3),
                        formatPercent(counts.precision()), formatPercent(counts.recall())});
        if (!data.amounts.empty()) {
            grid.back().push_back(
                formatAmount(counts.savings(comparison.aim.reviewCost.value_or(0)) *
                             (days ? daysInMonth / *days : 1)) +
                unit);
        }
    }
    return own.alerts() > 0 ? grid : Grid();
}

std::string gainSentence(const Comparison& comparison, const Setup& setup, const Policy& policy) {
    const Dataset& data = *comparison.data;
    const Standing& chosen = chosenStanding(comparison, setup);
    const TestedRows& tested = *chosen.tuning->tested;
    const Standing* current = comparison.find(setup.currentPractice);
    if (current == &chosen || (current == nullptr && data.amounts.empty())) {
        return "";
    }
    std::vector<ScoredRow> other =
        current != nullptr ? current->tuning->tested->ranked : tested.ranked;
    if (current == nullptr) {
        std::ranges::for_each(
            other, [&](ScoredRow& row) { row.score = std::fmax(data.amounts[row.row], 0); });
        rankRows(other);
    }
    const bool rule = current != nullptr && current->hasOwnPolicy();
    const Duel duel =
        duelOf(data, tested.ranked, other,
               rule ? current->alertsAt(current->tuning->policyAt({})) : chosen.alertsAt(policy));
    const auto moneyClause = [&](double gain) {
        return data.amounts.empty()
                   ? ""
                   : fmt::format(" In money, that is {}{} {}{}.",
                                 formatAmount(std::abs(gain) *
                                              (tested.days ? daysInMonth / *tested.days : 1)),
                                 currencySuffix(data), gain < 0 ? "less" : "more",
                                 tested.days ? " a month" : "");
    };
    std::string sentence = fmt::format(
        "With the same {}, {} catches {} and this model {}.{}",
        formatCount(duel.alerts, "alert", "alerts"),
        current != nullptr
            ? "current practice (" + shortened(entryName(current->result.entry), 80) + ")"
            : "reviewing the largest amounts",
        formatCount(duel.other.caught, data.wording.positive, data.wording.positives),
        formatCount(duel.model.caught), moneyClause(duel.model.amount - duel.other.amount));
    if (const Confusion own = tested.curve.countsUnder(policy);
        rule && own.alerts() != duel.alerts) {
        const double cost = comparison.aim.reviewCost.value_or(0);
        sentence +=
            fmt::format(" At its own threshold the model catches {} in {}.{}", formatCount(own.tp),
                        formatCount(own.alerts(), "alert", "alerts"),
                        moneyClause(own.savings(cost) - (duel.other.amount - cost * duel.alerts)));
        sentence += cost > 0 ? " This allows for the cost of the reviews." : "";
    }
    return sentence;
}

} // namespace fraudlens

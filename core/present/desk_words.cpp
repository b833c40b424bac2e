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

/// The tested rows in the order in which they become alerts as the threshold falls.
std::vector<ScoredRow> inOrderOfAlert(const Tuning& tuning) {
    std::vector<ScoredRow> rows = tuning.tested->ranked;
    if (!tuning.rulings.empty()) {
        const auto rest = std::ranges::stable_partition(
            rows, [&](const ScoredRow& row) { return tuning.decide({}, row) != Decision::Allow; });
        std::ranges::stable_partition(
            rest, [&](const ScoredRow& row) { return !tuning.rulings.of(row.row); });
    }
    return rows;
}

} // namespace

std::string currencySuffix(const Dataset& data, const ReportDetails& details) {
    if (!details.currency.empty()) {
        return " " + details.currency;
    }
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

Grid segmentGrid(const Dataset& data, const Tuning& tuning, const Segments& segments,
                 const Policy& policy, std::vector<std::uint32_t>* places) {
    Grid grid{{"", "Rows", "Caught", "Missed", "False alerts", "Recall", "Precision",
               "False alert rate", "Against the rest"}};
    if (!data.amounts.empty()) {
        grid[0].insert(grid[0].end(), {"Amount caught", "Amount missed"});
    }
    const std::vector<Confusion> all = segments.countsAt(data, tuning, policy);
    const Confusion whole = tuning.withRules.countsUnder(policy);
    for (std::uint32_t place = 0; place < all.size(); ++place) {
        const Confusion& counts = all[place];
        if (counts.rows() == 0) {
            continue;
        }
        const auto [precision, recall, f1] = qualityFigures(plainEstimate(counts), data.wording);
        const std::optional<double> ratio = falseAlertRatio(counts, whole);
        grid.push_back({shortened(segments.names[place]), formatCount(counts.rows()),
                        formatCount(counts.tp), formatCount(counts.fn), formatCount(counts.fp),
                        counts.positives() > 0 ? recall.text() : "–", precision.text(),
                        counts.negatives() > 0 ? formatPercent(counts.falseAlertRate()) : "–",
                        ratio ? formatNumber(*ratio, 2) + "×"
                        : counts.fp > 0 && counts.rows() < whole.rows() - 0.5 ? "only here"
                                                                              : "–"});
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

Grid budgetGrid(const Comparison& comparison, const Standing& chosen, const Policy& policy,
                const ReportDetails& details) {
    const Dataset& data = *comparison.data;
    const Tuning& tuning = *chosen.tuning;
    const Rates rates = ratesOf(tuning, tuning.tested->days);
    const Confusion own = tuning.withRules.countsUnder(policy);
    if (own.reviews() == 0 || chosen.hasOwnPolicy()) {
        return {};
    }
    Grid grid{{"Budget, in hindsight",
               std::string(own.blocks() > 0 ? "Reviews" : "Alerts") + rates.aDay(), "Precision",
               "Recall"}};
    if (!data.amounts.empty()) {
        grid[0].push_back(std::string(comparison.aim.reviewCost ? "Savings" : "Amount caught") +
                          rates.aMonth());
    }
    const Costs costs = comparison.aim.reviewCost ? comparison.aim.costs() : Costs();
    const Candidates candidates = tuning.withRules.reviewCandidates(policy.blockThreshold);
    for (const auto& [name, factor] : {std::pair("Half", 0.5), {"As chosen", 1}, {"Double", 2}}) {
        const Confusion counts =
            factor == 1 ? own
                        : choose(candidates, alertBudget(factor * own.reviews())).point.counts;
        grid.push_back({name, formatRounded(rates.daily(counts.reviews())),
                        formatRoundedPercent(counts.precision()),
                        formatRoundedPercent(counts.recall())});
        if (!data.amounts.empty()) {
            grid.back().push_back(formatRounded(rates.monthly(counts.savings(costs))) +
                                  currencySuffix(data, details));
        }
    }
    return grid;
}

std::string gainSentence(const Comparison& comparison, const Setup& setup, const Policy& policy) {
    const Dataset& data = *comparison.data;
    const Standing& chosen = chosenStanding(comparison, setup);
    const Tuning& tuning = *chosen.tuning;
    const Standing* current = comparison.find(setup.currentPractice);
    if (current == &chosen || (current == nullptr && data.amounts.empty())) {
        return "";
    }
    std::vector<ScoredRow> other = (current != nullptr ? current : &chosen)->tuning->tested->ranked;
    if (current == nullptr) {
        std::ranges::for_each(
            other, [&](ScoredRow& row) { row.score = std::fmax(data.amounts[row.row], 0); });
        rankRows(other);
    }
    const bool rule = current != nullptr && current->hasOwnPolicy();
    const Duel duel = duelOf(data, inOrderOfAlert(tuning), other,
                             rule ? current->ownAlerts() : chosen.alertsAt(policy));
    const Rates rates = ratesOf(tuning, tuning.tested->days);
    const auto gains = [&](double caught, double money) {
        const std::string more =
            caught == 0
                ? "as many " + data.wording.positives
                : fmt::format("about {} {} {}{}", formatRounded(rates.monthly(std::abs(caught))),
                              caught < 0 ? "fewer" : "more", data.wording.positives,
                              rates.aMonth());
        return "catches " + more + "." +
               (data.amounts.empty()
                    ? ""
                    : fmt::format(" As a result, the business {} about {}{}{}.",
                                  money < 0 ? "loses" : "gains",
                                  formatRounded(rates.monthly(std::abs(money))),
                                  currencySuffix(data, setup.report), rates.aMonth()));
    };
    const auto otherCaught = static_cast<double>(duel.other.caught);
    std::string sentence =
        fmt::format("Compared with {}, and with as many alerts, this model {}",
                    current != nullptr ? "current practice (" +
                                             shortened(entryName(current->result.entry), 80) + ")"
                                       : "simply reviewing the largest amounts",
                    gains(static_cast<double>(duel.model.caught) - otherCaught,
                          duel.model.amount - duel.other.amount));
    if (rule && chosen.alertsAt(policy) != duel.alerts) {
        const Confusion own = tuning.withRules.countsUnder(policy);
        const Costs costs = comparison.aim.costs();
        const Confusion theirs =
            current->tuning->curve.at(current->tuning->policyAt({}).threshold).counts;
        sentence += " At its own threshold it " +
                    gains(own.tp - otherCaught, own.savings(costs) - theirs.savings(costs));
        sentence += costs.review > 0 ? " This allows for the cost of the reviews." : "";
    }
    return sentence;
}

} // namespace fraudlens

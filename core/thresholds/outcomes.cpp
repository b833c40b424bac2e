#include "core/thresholds/outcomes.h"

#include <algorithm>

namespace fraudlens {

bool isOfPositives(Outcome outcome) {
    using enum Outcome;
    return outcome == Caught || outcome == Missed || outcome == CaughtByBlock ||
           outcome == CaughtByReview;
}

double countOf(Outcome outcome, const Confusion& counts) {
    switch (outcome) {
    case Outcome::Caught:
        return counts.tp;
    case Outcome::Missed:
        return counts.fn;
    case Outcome::FalseAlarm:
        return counts.fp;
    case Outcome::Cleared:
        return counts.tn;
    case Outcome::CaughtByBlock:
        return counts.blockedTp;
    case Outcome::CaughtByReview:
        return counts.tp - counts.blockedTp;
    case Outcome::BlockedInError:
        return counts.blockedFp;
    case Outcome::ReviewedInError:
        break;
    }
    return counts.fp - counts.blockedFp;
}

std::vector<ScoredRow> rowsWithOutcome(const Dataset& data, const Tuning& tuning,
                                       const Policy& policy, Outcome outcome) {
    const bool positive = isOfPositives(outcome);
    std::array<bool, decisionNames.size()> holds{};
    for (std::size_t decision = 0; decision < holds.size(); ++decision) {
        Confusion one;
        one.add(positive, static_cast<Decision>(decision), 0);
        holds.at(decision) = countOf(outcome, one) > 0;
    }
    const std::span<const ScoredRow> among = positive ? tuning.tested->positives
                                             : outcome == Outcome::Cleared
                                                 ? tuning.tested->ranked
                                                 : tuning.mayAlertUnder(policy);
    std::vector<ScoredRow> rows;
    std::ranges::copy_if(among, std::back_inserter(rows), [&](const ScoredRow& row) {
        return (data.labels[row.row] != 0) == positive &&
               holds.at(static_cast<std::size_t>(tuning.decide(policy, row)));
    });
    return rows;
}

std::vector<RuleEffect> ruleEffects(const Dataset& data, const Tuning& tuning,
                                    const Policy& policy) {
    const std::span<const Rulings::Rule> rules = tuning.rulings.rules();
    const Confusion empty{.negativeWeight = tuning.curve.negativeWeight()};
    std::vector effects(rules.size(), RuleEffect{empty, empty});
    for (const ScoredRow& row :
         std::span(tuning.tested->ranked).first(rules.empty() ? 0 : tuning.tested->ranked.size())) {
        if (!tuning.rulings.ruleOf(row.row)) {
            continue;
        }
        const bool positive = data.labels[row.row] != 0;
        const double amount = data.amounts.empty() ? 0 : data.amounts[row.row];
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
            if (rules[rule].rows.contains(row.row)) {
                effects[rule].with.add(positive, tuning.decide(policy, row), amount);
                effects[rule].without.add(
                    positive, policy.decide(row.score, tuning.rulings.without(rule, row.row)),
                    amount);
            }
        }
    }
    return effects;
}

} // namespace fraudlens

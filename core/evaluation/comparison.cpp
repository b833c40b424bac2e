#include "core/evaluation/comparison.h"

#include "core/base/error.h"
#include "core/features/rule_rows.h"

#include <algorithm>

namespace fraudlens {
namespace {

bool sameFirstRepeat(const SplitPlan& plan, const ModelResult& a, const ModelResult& b) {
    for (std::size_t split = 0; split < plan.splits.size(); ++split) {
        if (plan.splits[split].repeat == 0 && a.folds[split] != b.folds[split]) {
            return false;
        }
    }
    return true;
}

} // namespace

const Standing* Comparison::find(std::string_view id) const {
    const auto found = std::ranges::find(standings, id, &Standing::id);
    return found == standings.end() ? nullptr : &*found;
}

std::vector<ModelResult> Comparison::results() const {
    std::vector<ModelResult> all;
    std::ranges::transform(standings, std::back_inserter(all), &Standing::result);
    return all;
}

bool Comparison::complete() const {
    return std::ranges::all_of(standings, [](const Standing& standing) {
        return standing.result.complete() || !standing.result.failure.empty();
    });
}

Comparison compare(std::shared_ptr<const Dataset> data, std::shared_ptr<const SplitPlan> plan,
                   std::vector<ModelResult> results, const Aim& aim, const Comparison* earlier,
                   const std::stop_token& stop) {
    Comparison now{std::move(data), std::move(plan), aim, std::vector<Standing>(results.size())};
    const bool related = earlier != nullptr && earlier->plan == now.plan;
    if (related && earlier->aim.rules == aim.rules) {
        now.rulings = earlier->rulings;
        now.testsUndatedList = earlier->testsUndatedList;
    } else {
        now.rulings = rulingsOf(*now.data, aim.rules);
        now.testsUndatedList = std::ranges::any_of(aim.rules, [&](const PolicyRule& rule) {
            return testsUndatedList(*now.data, rule.condition);
        });
    }
    parallelFor(results.size(), [&](std::size_t index) {
        throwIfStopped(stop);
        Standing& standing = now.standings[index];
        standing.result = std::move(results[index]);
        standing.areas = areaSpreads(*now.plan, standing.result, aim.trueShare);
        const Standing* before = related ? earlier->find(standing.id()) : nullptr;
        const bool sameRows =
            before != nullptr && sameFirstRepeat(*now.plan, before->result, standing.result);
        if (sameRows && earlier->aim == aim) {
            standing.tuning = before->tuning;
            return;
        }
        auto tested = sameRows ? before->tuning->tested
                               : std::make_shared<const TestedRows>(
                                     testedRows(*now.data, *now.plan, standing.result));
        standing.tuning = std::make_shared<const Tuning>(
            tune(*now.data, std::move(tested), aim, now.rulings, stop));
    });
    return now;
}

} // namespace fraudlens

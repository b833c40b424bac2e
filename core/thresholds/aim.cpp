#include "core/thresholds/aim.h"

#include "core/base/error.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

void checkGoal(const Dataset& data, const Aim& aim, const Goal& goal) {
    if (goal.spec->countsMoney && data.currencies) {
        throw InputError(
            "Savings need one currency, and " + data.table->name + " has " +
            shortList(data.currencies->names, 4) +
            ". State their rates under Columns, or with --rates, as in USD=1,JPY=0.0067.");
    }
    if (goal.spec->countsMoney && data.amounts.empty()) {
        throw InputError("Savings need an amount column, and " + data.table->name +
                         " has none. Choose one under Columns, or with --amount.");
    }
    if (goal.spec->countsMoney && !aim.reviewCost) {
        throw InputError("Savings need the cost of one review. State it beside the goal, or with "
                         "--review-cost.");
    }
    if (goal.isDaily()) {
        requireDays(data, "A daily budget");
    }
    if (goal.spec->countsGroups && data.groups.empty()) {
        throw InputError("Counting cards needs a group column, and " + data.table->name +
                         " has none. Choose one under Columns, or with --group.");
    }
}

} // namespace

void checkAim(const Dataset& data, const Aim& aim) {
    if (aim.reviewCost && (!std::isfinite(*aim.reviewCost) || *aim.reviewCost < 0)) {
        throw InputError("The cost of a review cannot be negative. State 0 or more.");
    }
    if (aim.trueShare &&
        (std::isnan(*aim.trueShare) || *aim.trueShare < 1e-12 || *aim.trueShare >= 1)) {
        throw InputError("The true share of " + data.wording.positives +
                         " must lie between 0 and 1, such as 0.0017 (0.17%).");
    }
    if (aim.blockCost && (!std::isfinite(*aim.blockCost) || *aim.blockCost < 0)) {
        throw InputError("The cost of a block cannot be negative. State 0 or more.");
    }
    checkGoal(data, aim, aim.goal);
    if (aim.blockGoal) {
        checkGoal(data, aim, *aim.blockGoal);
        if (aim.blockGoal->spec->countsGroups) {
            throw InputError("A block is of one payment, so its budget cannot count " +
                             data.wording.groups + ". Give a budget of alerts.");
        }
        if (aim.blockGoal->spec->countsMoney && !aim.blockCost) {
            throw InputError("Blocking for the greatest savings needs the cost of blocking a good "
                             "payment. State it beside the goal, or with --block-cost.");
        }
    }
}

bool hasBlocks(const Aim& aim, const Policy& policy) {
    return policy.blocksByScore() || aim.blocking() || anyRuleDoes(aim.rules, Decision::Block);
}

std::optional<double> savingsOf(const Confusion& counts, const Dataset& data, const Aim& aim) {
    return data.amounts.empty() || !aim.reviewCost ? std::nullopt
                                                   : std::optional(counts.savings(aim.costs()));
}

} // namespace fraudlens

#include "core/thresholds/aim.h"

#include "core/base/error.h"
#include "core/table/words.h"

#include <cmath>

namespace fraudlens {

void checkAim(const Dataset& data, const Aim& aim) {
    if (aim.reviewCost && (!std::isfinite(*aim.reviewCost) || *aim.reviewCost < 0)) {
        throw InputError("The cost of a review cannot be negative. State 0 or more.");
    }
    if (aim.trueShare &&
        (std::isnan(*aim.trueShare) || *aim.trueShare < 1e-12 || *aim.trueShare >= 1)) {
        throw InputError("The true share of " + data.wording.positives +
                         " must lie between 0 and 1, such as 0.0017 (0.17%).");
    }
    if (aim.goal.spec->countsMoney && data.currencies) {
        throw InputError(
            "Savings need one currency, and " + data.table->name + " has " +
            shortList(data.currencies->names, 4) +
            ". State their rates under Columns, or with --rates, as in USD=1,JPY=0.0067.");
    }
    if (aim.goal.spec->countsMoney && data.amounts.empty()) {
        throw InputError("Savings need an amount column, and " + data.table->name +
                         " has none. Choose one under Columns, or with --amount.");
    }
    if (aim.goal.spec->countsMoney && !aim.reviewCost) {
        throw InputError("Savings need the cost of one review. State it beside the goal, or with "
                         "--review-cost.");
    }
    if (aim.goal.isDaily()) {
        requireDays(data, "A daily budget");
    }
    if (aim.goal.spec->countsGroups && data.groups.empty()) {
        throw InputError("Counting cards needs a group column, and " + data.table->name +
                         " has none. Choose one under Columns, or with --group.");
    }
}

std::optional<double> savingsOf(const Confusion& counts, const Dataset& data, const Aim& aim) {
    return data.amounts.empty() || !aim.reviewCost ? std::nullopt
                                                   : std::optional(counts.savings(*aim.reviewCost));
}

} // namespace fraudlens

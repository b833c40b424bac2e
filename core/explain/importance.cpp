#include "core/explain/importance.h"

#include "core/base/random.h"
#include "core/evaluation/fit.h"
#include "core/fitting/shuffle_drops.h"

#include <algorithm>

namespace fraudlens {

Importance measureImportance(const Dataset& data, const SplitPlan& plan, const Entry& entry,
                             std::optional<double> trueShare,
                             const std::function<void(const Importance&)>& onFold,
                             const std::stop_token& stop) {
    Importance inColumnOrder;
    Importance ranked;
    for (const Split& split : plan.firstRepeat()) {
        const ShuffleOptions options{
            .seed = deriveSeed(deriveSeed(plan.validation.seed, "shuffle"), split.fold),
            .trueShare = trueShare};
        const std::vector<ColumnDrop> drops =
            shuffleDrops(data, fitSplit(data, plan, split, entry, stop), split.test, options, stop);
        inColumnOrder.resize(drops.size());
        for (std::size_t column = 0; column < drops.size(); ++column) {
            std::vector<double> folds = inColumnOrder[column].drop.folds;
            folds.push_back(drops[column].drop);
            inColumnOrder[column] = {drops[column].column, spreadOf(std::move(folds)),
                                     drops[column].shown};
        }
        ranked = inColumnOrder;
        std::ranges::stable_sort(ranked, std::greater(),
                                 [](const ColumnImportance& column) { return column.drop.mean; });
        if (onFold) {
            onFold(ranked);
        }
    }
    return ranked;
}

} // namespace fraudlens

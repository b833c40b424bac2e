#include "core/explain/importance.h"

#include "core/base/parallel.h"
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
    const std::span<const Split> splits = plan.firstRepeat();
    std::vector<std::vector<ColumnDrop>> ofSplit(splits.size());
    const auto measure = [&](const Split& split) {
        const ShuffleOptions options{
            .seed = deriveSeed(deriveSeed(plan.validation.seed, "shuffle"), split.fold),
            .trueShare = trueShare};
        return shuffleDrops(data, *fitSplit(data, plan, split, entry, stop), split.test, options,
                            stop);
    };
    for (std::size_t fold = 0; fold < splits.size(); ++fold) {
        if (fold % threadCount() == 0) {
            parallelFor(
                std::min<std::size_t>(threadCount(), splits.size() - fold),
                [&](std::size_t ahead) { ofSplit[fold + ahead] = measure(splits[fold + ahead]); });
        }
        const std::vector<ColumnDrop> drops = std::move(ofSplit[fold]);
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

#include "core/evaluation/fit.h"

#include "core/base/random.h"

namespace fraudlens {

PredictorPtr fitSplit(const Dataset& data, const SplitPlan& plan, const Split& split,
                      const Entry& entry, const std::stop_token& stop, SharedWork* shared) {
    const auto seedOfModel = [&](std::string_view model) {
        std::uint64_t seed = deriveSeed(plan.validation.seed, model);
        for (const std::uint32_t part : {split.repeat, split.fold, split.innerPart}) {
            seed = deriveSeed(seed, part);
        }
        return seed;
    };
    // An inner fit is made when its outer one is, however short its own gap had to be.
    const std::optional<TimeWindow>& window =
        split.innerPart == 0 ? split.window : plan.firstRepeat()[split.fold].window;
    return entry.recipe()->fit(
        {.splitter = Splitter(data, plan),
         .features = data.features,
         .rows = split.train(),
         .seed = seedOfModel(entry.model),
         .stop = stop,
         .asOf = window ? window->testStart : std::numeric_limits<double>::infinity(),
         .shared = shared,
         .seedOfModel = seedOfModel});
}

PredictorPtr fitFinal(const Splitter& splitter, const Entry& entry, const std::stop_token& stop,
                      const RowsListener& onTrainingRows) {
    return entry.recipe()->fit({.splitter = splitter,
                                .features = splitter.data().features,
                                .rows = splitter.finalRows(),
                                .seed = deriveSeed(splitter.rule().validation.seed, entry.model),
                                .forNewData = true,
                                .stop = stop,
                                .onTrainingRows = onTrainingRows});
}

} // namespace fraudlens

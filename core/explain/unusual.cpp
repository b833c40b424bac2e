#include "core/explain/unusual.h"

#include "core/evaluation/fit.h"
#include "core/fitting/encode.h"

namespace fraudlens {

UnusualRows findUnusual(const Dataset& data, std::uint64_t seed, const std::stop_token& stop) {
    PredictorPtr fitted = fitFinal(allRowsSplitter(data, seed), parseEntry("isolation"), stop);
    const std::vector<Row> rows = firstRows(data.table->rowCount);
    const std::vector<ScoredRow> ranked =
        rankedRows(fitted->score(data.features, rows, stop), rows);
    return {std::move(fitted), listOf(data.table, ranked)};
}

} // namespace fraudlens

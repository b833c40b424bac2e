#include "core/splits/split.h"

#include <algorithm>

namespace fraudlens {

std::vector<Row> Split::train() const {
    std::vector<Row> rows;
    rows.reserve(pool->size());
    std::ranges::set_difference(*pool, test, std::back_inserter(rows));
    return rows;
}

bool Split::holdsOfEachClass(std::size_t least) const {
    return std::min({trainPositives, trainRows - trainPositives, testPositives,
                     test.size() - testPositives}) >= least;
}

Split makeSplit(const Dataset& data, std::shared_ptr<const std::vector<Row>> pool,
                std::vector<Row> test) {
    const auto positivesOf = [&](const std::vector<Row>& rows) {
        return static_cast<std::size_t>(
            std::ranges::count(rows, 1, [&](Row row) { return data.labels[row]; }));
    };
    Split split{.pool = std::move(pool), .test = std::move(test)};
    split.test.shrink_to_fit();
    const std::vector<Row> train = split.train();
    split.trainRows = train.size();
    split.trainPositives = positivesOf(train);
    split.testPositives = positivesOf(split.test);
    return split;
}

} // namespace fraudlens

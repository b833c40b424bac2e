#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

/// In the unit of the time column. Each part includes its start and excludes its end.
struct TimeWindow {
    double trainStart = 0;
    double trainEnd = 0;
    double testStart = 0;
    double testEnd = 0;

    [[nodiscard]] TimeSpan train() const { return {trainStart, trainEnd}; }
    [[nodiscard]] TimeSpan test() const { return {testStart, testEnd}; }
    /// The end of the gap, up to a test window's length or a week: the newest rows before the test.
    [[nodiscard]] TimeSpan leadIn(double day) const {
        return {std::max(trainEnd, testStart - std::max(testEnd - testStart, 7 * day)), testStart};
    }
};

struct Split {
    std::uint32_t repeat = 0;
    std::uint32_t fold = 0;
    /// From 1 for a part of the inner validation of `fold`'s training rows.
    std::uint32_t innerPart = 0;
    /// Ascending. The training rows are those of the pool that are not tested.
    std::shared_ptr<const std::vector<Row>> pool;
    std::vector<Row> test;
    /// The rows of the window's lead-in. They are scored, but only to set a budget's threshold.
    std::vector<Row> leadIn;
    std::size_t trainRows = 0;
    std::size_t trainPositives = 0;
    std::size_t testPositives = 0;
    std::optional<TimeWindow> window;

    [[nodiscard]] std::vector<Row> train() const;
    [[nodiscard]] bool holdsOfEachClass(std::size_t least) const;
};

[[nodiscard]] Split makeSplit(const Dataset& data, std::shared_ptr<const std::vector<Row>> pool,
                              std::vector<Row> test);

} // namespace fraudlens

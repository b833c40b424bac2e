#include "core/evaluation/run.h"
#include "core/io/read_table.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace fraudlens::test {
namespace {

TEST(TreeReference, AveragePrecisionOnTheUlbSampleIsScikitLearns) {
    SKIP_WITHOUT_SHARED();
    Dataset data = makeDataset(readTable(sharedPath("data/ulb-sample.csv")));
    ASSERT_EQ(data.features.size(), 30);
    std::array<std::uint32_t, 2> seen{};
    for (const std::uint8_t label : data.labels) {
        data.givenFolds.push_back(seen[label]++ % 5);
    }
    const SplitPlan plan = makePlan(data, {.protocol = Protocol::GivenFolds});
    const auto reference =
        nlohmann::json::parse(readBytes(sharedPath("reference/ulb-sample.json")));
    for (const std::string id : {"cart", "bagging", "forest", "extra-trees"}) {
        const std::vector<double> bySeed = reference["mean_average_precision_by_seed"][id];
        const ModelResult result = evaluate(data, plan, std::array{parseEntry(id)})[0];
        EXPECT_NEAR(areaSpreads(plan, result).averagePrecision.mean,
                    std::reduce(bySeed.begin(), bySeed.end()) / bySeed.size(),
                    id == "cart" ? 0.03 : 0.01)
            << id;
    }
}

} // namespace
} // namespace fraudlens::test

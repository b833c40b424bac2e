#include "core/base/number_array.h"

#include "core/base/random.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace fraudlens::test {
namespace {

std::vector<std::uint64_t> bitsOf(const auto& values) {
    std::vector<std::uint64_t> bits;
    bits.reserve(values.size());
    for (const double value : values) {
        bits.push_back(std::bit_cast<std::uint64_t>(value));
    }
    return bits;
}

/// Each of so many different values comes three times, in no order.
std::vector<double> valuesWith(std::size_t different) {
    std::vector<double> pool{std::nan(""), 0.0, -0.0, std::numeric_limits<double>::infinity()};
    while (pool.size() < different) {
        pool.push_back(static_cast<double>(pool.size()) / 7);
    }
    std::vector<double> values;
    for (int round = 0; round < 3; ++round) {
        values.insert(values.end(), pool.begin(), pool.end());
    }
    Random(different).shuffle(values);
    return values;
}

TEST(NumberArray, TakesTheNarrowestCellsThatHoldItsValues) {
    EXPECT_EQ(NumberArray::packed(valuesWith(256)).cellWidth(), 1);
    EXPECT_EQ(NumberArray::packed(valuesWith(257)).cellWidth(), 2);
    EXPECT_EQ(NumberArray::packed(valuesWith(65'536)).cellWidth(), 2);
    EXPECT_EQ(NumberArray::packed(valuesWith(65'537)).cellWidth(), 8);
    EXPECT_FALSE(NumberArray::packed({1, 2, 3}).isPacked());
    EXPECT_TRUE(NumberArray::packed({}).empty());
}

TEST(NumberArray, GivesTheSameBitsHoweverItIsHeld) {
    for (const std::size_t different : {4, 256, 257, 65'536, 65'537}) {
        SCOPED_TRACE(different);
        const std::vector<double> values = valuesWith(different);
        const NumberArray packed = NumberArray::packed(values);
        EXPECT_EQ(bitsOf(packed), bitsOf(values));
        EXPECT_EQ(bitsOf(packed.doubles()), bitsOf(values));
        EXPECT_EQ(bitsOf(packed.toVector()), bitsOf(values));
        EXPECT_EQ(packed.countNan(), 3);

        const std::span some = std::span(values).subspan(2, 9);
        std::vector<double> scratch;
        EXPECT_EQ(bitsOf(packed.part(2, 9).doubles()), bitsOf(some));
        EXPECT_EQ(bitsOf(packed.read(2, 9, scratch)), bitsOf(some));

        // Few rows change each value, and many change the dictionary.
        for (const std::size_t count : {std::size_t{5}, 2 * values.size()}) {
            std::vector<Row> rows(count);
            std::vector<double> negated(count);
            Random random(count);
            for (std::size_t place = 0; place < count; ++place) {
                rows[place] = static_cast<Row>(random.below(values.size()));
                negated[place] = -values[rows[place]];
            }
            std::vector<double> gathered(count);
            packed.gather(rows, gathered.data(), std::negate());
            EXPECT_EQ(bitsOf(gathered), bitsOf(negated));
            EXPECT_EQ(bitsOf(packed.take(rows).mapped(std::negate()).doubles()), bitsOf(negated));
        }
    }
}

TEST(NumberArray, APartOutlivesItsWhole) {
    const NumberArray part = NumberArray::packed({7, 7, 7, 8, 8, 8}).part(2, 2);
    EXPECT_THAT(part, testing::ElementsAre(7, 8));
}

} // namespace
} // namespace fraudlens::test

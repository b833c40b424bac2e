#include "core/ledger/ledger.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::ElementsAre;

LedgerRows keylessRows(const std::vector<double>& times, std::vector<double> amounts,
                       std::vector<std::uint8_t> labels) {
    return {.times = times,
            .ids = std::vector<std::uint64_t>(times.size()),
            .amounts = std::move(amounts),
            .labels = std::move(labels),
            .knownAt = times};
}

TEST(Ledger, EqualPaymentsOfOneInstantPairUpInTheirOrder) {
    Ledger ledger(keylessRows({1, 2, 2, 2, 3}, {5, 7, 9, 7, 7}, {0, 0, 0, 0, 0}));
    EXPECT_THAT(ledger.add(keylessRows({2, 2, 2, 3}, {7, 7, 7, 7}, {1, 0, 0, 0}), 1),
                ElementsAre(1, 3, 4, 5));
    EXPECT_THAT(ledger.rows().labels, ElementsAre(0, 1, 0, 0, 0, 0));
}

} // namespace
} // namespace fraudlens::test

#include "tests/core/features/random_log.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <cmath>
#include <set>
#include <stdexcept>

namespace fraudlens::test {
namespace {

constexpr double day = 86400;
constexpr double nothing = std::numeric_limits<double>::quiet_NaN();

/// Each measure straight from its definition, in quadratic time.
class Plain {
public:
    Plain(std::span<const LogRow> rows, const HistoryFeature& feature, double delay,
          Unreported unreported = Unreported::Negative)
        : unreported_(unreported), rows_(rows), feature_(feature), length_(feature.hours * 3600),
          lag_(feature.waitsForLabels() ? delay * day : 0) {}

    [[nodiscard]] double at(const LogRow& row) const {
        return feature_.isOfPair()     ? ofPairs(row)
               : feature_.usesLabels() ? ofLabels(row)
                                       : ofRows(row);
    }

private:
    [[nodiscard]] bool is(std::string_view name) const {
        return feature_.measure->storedName == name;
    }
    [[nodiscard]] double undefined() const {
        throw std::logic_error(feature_.name + " has no plain version.");
    }

    [[nodiscard]] std::vector<LogRow> window(const LogRow& row, std::uint32_t key) const {
        const auto keyOf = key == 0 ? &LogRow::card : &LogRow::shop;
        std::vector<LogRow> found;
        std::ranges::copy_if(rows_, std::back_inserter(found), [&](const LogRow& other) {
            return row.*keyOf >= 0 && other.*keyOf == row.*keyOf && other.time < row.time &&
                   other.time <= row.time - lag_ && other.time > row.time - lag_ - length_;
        });
        return found;
    }

    /// A refund enters no mean.
    [[nodiscard]] static std::optional<double> paidBy(const LogRow& row) {
        return row.amount >= 0.0 ? row.amount : std::nullopt;
    }

    [[nodiscard]] double ofRows(const LogRow& row) const {
        const std::vector<LogRow> earlier = window(row, feature_.key);
        double sum = 0;
        double amounts = 0;
        double since = length_;
        double peak = 0;
        std::array<double, 2> recent{};
        for (const LogRow& other : earlier) {
            sum += paidBy(other).value_or(0);
            amounts += paidBy(other) ? 1 : 0;
            peak = std::max(peak, paidBy(other).value_or(0));
            if (paidBy(other) && other.time > row.time - length_ / 4) {
                recent = {recent[0] + *paidBy(other), recent[1] + 1};
            }
            since = std::min(since, row.time - other.time);
        }
        const double mean = amounts > 0 ? sum / amounts : nothing;
        if (is("count")) {
            return earlier.size();
        }
        if (is("mean")) {
            return mean;
        }
        if (is("ratio")) {
            return mean > 0 ? paidBy(row).value_or(nothing) / mean : nothing;
        }
        if (is("peak-ratio")) {
            return peak > 0 ? paidBy(row).value_or(nothing) / peak : nothing;
        }
        if (is("trend")) {
            return mean > 0 && recent[1] > 0 ? recent[0] / recent[1] / mean : nothing;
        }
        return is("since-last") ? since / 3600 : undefined();
    }

    [[nodiscard]] double ofLabels(const LogRow& row) const {
        std::vector<double> positives;
        double known = 0;
        double lastOther = 0;
        for (const LogRow& other : window(row, feature_.key)) {
            if (unreported_ == Unreported::Unlabelled && other.knownAt > row.time) {
                continue;
            }
            known += other.fraud ? 1 : 0;
            if (feature_.usesReports() && other.knownAt.value_or(0) <= other.time) {
                continue;
            }
            if (other.fraud == true && other.knownAt.value_or(0) <= row.time) {
                positives.push_back(other.time);
            } else if (other.fraud) {
                lastOther = std::max(lastOther, other.time);
            }
        }
        std::ranges::sort(positives);
        const auto run = std::ranges::upper_bound(positives, lastOther);
        if (is("known")) {
            return known;
        }
        if (is("risk")) {
            return known > 0 ? positives.size() / known : 0;
        }
        if (is("reported")) {
            return positives.size();
        }
        if (is("since-positive") || is("since-reported")) {
            return (positives.empty() ? lag_ + length_ : row.time - positives.back()) / day;
        }
        if (is("run")) {
            return positives.end() - run;
        }
        if (is("run-age")) {
            return run == positives.end() ? 0 : (row.time - *run) / day;
        }
        return undefined();
    }

    [[nodiscard]] double ofPairs(const LogRow& row) const {
        std::multiset<int> cards;
        for (const LogRow& other : window(row, 1)) {
            cards.insert(other.card);
        }
        cards.erase(-1);
        if (is("served")) {
            return std::set(cards.begin(), cards.end()).size();
        }
        const bool first = row.card >= 0 && row.shop >= 0 && !cards.contains(row.card);
        if (is("first-use")) {
            return first ? 1 : 0;
        }
        return is("pair-count") ? cards.count(row.card) : undefined();
    }

    Unreported unreported_;
    std::span<const LogRow> rows_;
    const HistoryFeature& feature_;
    double length_;
    double lag_;
};

std::span<const double> valuesOf(const Dataset& data, const std::string& name) {
    const auto found =
        std::ranges::find(data.features, name, [](const Feature& one) { return one.spec.name; });
    return found == data.features.end() ? throw std::runtime_error("No feature " + name)
                                        : found->numbers.doubles();
}

TEST(History, AgreesWithThePlainVersionOnLogsWithTiesGapsAndLateLabels) {
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        const double delay = std::array{7.0, 0.0, 2.5}[seed % 3];
        std::vector<LogRow> rows = randomLog(seed, 40 * seed);
        // In every other log, only half of the rows were investigated.
        for (std::size_t row = 0; seed % 2 == 0 && row < rows.size(); row += 2) {
            rows[row].fraud.reset();
            rows[row].knownAt.reset();
        }
        const Dataset data = datasetOf(rows, delay);
        const Unreported unreported = data.plan.history.unreported;
        ASSERT_TRUE(seed % 2 == 1 || unreported == Unreported::Unlabelled);
        ASSERT_EQ(data.plan.history.features.size(), 53U);
        for (const HistoryFeature& feature : data.plan.history.features) {
            const std::span<const double> values = valuesOf(data, feature.name);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const double expected = Plain(rows, feature, delay, unreported).at(rows[row]);
                ASSERT_THAT(
                    values[row],
                    testing::NanSensitiveDoubleNear(
                        expected, std::isnan(expected) ? 0 : 1e-9 * (1 + std::abs(expected))))
                    << feature.name << ", seed " << seed << ", row " << row;
            }
        }
    }
}

TEST(History, LaterRowsAndUnknownLabelsChangeNothingToTheLastBit) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const std::vector<LogRow> rows = randomLog(seed, 400);
        const double now = rows.front().time;
        std::vector<LogRow> changed = rows;
        for (LogRow& row : changed) {
            if (row.time > now) {
                row.card = row.shop = 1;
                row.amount = 1e9;
            }
            const bool isReported = row.knownAt > row.time && row.knownAt <= now;
            if (row.time > now - 7 * day && !isReported) {
                row.fraud = row.fraud != true;
            } else if (row.knownAt > now) {
                row.fraud = false;
            }
        }
        std::ranges::reverse(changed);
        const Dataset before = datasetOf(rows, 7);
        const Dataset after = datasetOf(changed, 7);
        for (const HistoryFeature& feature : before.plan.history.features) {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                ASSERT_TRUE(rows[row].time > now ||
                            std::bit_cast<std::uint64_t>(valuesOf(before, feature.name)[row]) ==
                                std::bit_cast<std::uint64_t>(
                                    valuesOf(after, feature.name)[rows.size() - 1 - row]))
                    << feature.name << ", seed " << seed << ", row " << row;
            }
        }
    }
}

TEST(History, FollowsAPartyOnEitherSide) {
    const auto dataOf = [](const std::string& csv) {
        return makeDataset(readTableText("log.csv", "time,a,b,amount,fraud\n" + csv),
                           {.entities = std::vector<std::string>{"a", "b"}});
    };
    const Dataset data = dataOf(
        "2024-01-01 10:00,ann,bob,10,0\n2024-01-01 11:00,bob,bob,20,1\n"
        "2024-01-01 12:00,cy,ann,60,0\n2024-01-01 13:00,bob,ann,5,0\n2024-01-01 14:00,,bob,1,0\n");
    EXPECT_THAT(valuesOf(data, "a_either_count_1d"), testing::ElementsAre(0, 1, 0, 2, 0));
    EXPECT_THAT(valuesOf(data, "b_either_count_1d"), testing::ElementsAre(0, 1, 1, 2, 3));
    EXPECT_EQ(valuesOf(data, "b_either_mean_1d")[3], 35);

    Random random(1);
    std::string numbered;
    for (int row = 0; row < 2000; ++row) {
        const std::array<std::uint64_t, 2> ids{random.below(30), random.below(60)};
        numbered += fmt::format("{},{},{},1.5,{:d}\n", dateTimeText(1.7e9 + 600.0 * row), ids[0],
                                ids[1], row % 9 == 0);
    }
    EXPECT_FALSE(dataOf(numbered).derived->find("a_either_count_1d")) << "both merely count from 0";
}

TEST(History, AStandInIsNoEntityAndCurrenciesKeepTheirOwnMeans) {
    std::string csv = "time,customer,amount,currency,fraud\n";
    for (int row = 0; row < 300; ++row) {
        csv += fmt::format("{},{},{},{}\n", dateTimeText(1704067200.0 + 60 * row),
                           row % 3 == 0 ? "guest" : fmt::format("c{}", row % 25),
                           row % 2 == 0 ? "10,USD" : "1500,JPY", row % 10 == 0 ? 1 : 0);
    }
    const Dataset data = makeDataset(readTableText("log.csv", csv));
    EXPECT_EQ(valuesOf(data, "customer_count_1d")[297], 0);
    EXPECT_GT(valuesOf(data, "customer_count_1d")[298], 5);
    EXPECT_EQ(valuesOf(data, "customer_mean_1d")[298], 10);
    EXPECT_EQ(valuesOf(data, "customer_mean_1d")[299], 1500);
}

} // namespace
} // namespace fraudlens::test

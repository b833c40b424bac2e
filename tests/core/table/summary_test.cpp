#include "core/base/random.h"
#include "core/explore/overview.h"
#include "core/io/simulated.h"
#include "core/json/commands.h"
#include "core/present/describe.h"
#include "core/table/row_query.h"
#include "tests/support/text_tables.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>

namespace fraudlens::test {
namespace {

std::size_t totalOf(const Histogram& histogram) {
    return std::reduce(histogram.negatives.begin(), histogram.negatives.end()) +
           std::reduce(histogram.positives.begin(), histogram.positives.end());
}

TEST(Summaries, MissingAndInfiniteValuesEnterNoFigure) {
    const Dataset data = readDataset("x,class\n1,0\n3,1\ninf,0\n-inf,0\nNaN,0\n");
    const NumberSummary summary = summarizeNumbers(data.features.at(0).numbers);
    EXPECT_EQ(summary.mean, 2);
    EXPECT_EQ(summary.missing, 3U);
    EXPECT_DOUBLE_EQ(summary.std, std::sqrt(2.0));
    EXPECT_EQ(summary.q25, 1.5);
    EXPECT_EQ(totalOf(summarize(data).facets[0].histogram), 2U);
}

TEST(Summaries, QuartilesOfSomeRowsAreThoseOfTheirSortedValues) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        std::vector<double> values(1 + random.below(seed % 2 == 0 ? 9 : 500));
        RowSet rows(values.size());
        std::vector<double> sorted;
        for (Row row = 0; row < values.size(); ++row) {
            const double value = std::pow(20 * random.uniform() - 8, 3);
            values[row] =
                seed % 3 == 0 ? std::round(value / 400) : value + (seed % 3 == 1 ? 0 : 1.7e9);
            if (row == 0 || random.below(3) > 0) {
                rows.add(row);
                sorted.push_back(values[row]);
            }
        }
        std::ranges::sort(sorted);
        const auto quantile = [&](double share) {
            const double rank = share * static_cast<double>(sorted.size() - 1);
            return std::lerp(sorted[static_cast<std::size_t>(rank)],
                             sorted[static_cast<std::size_t>(std::ceil(rank))],
                             rank - std::floor(rank));
        };
        const NumberSummary found = summarizeNumbers(values, rows);
        ASSERT_THAT(
            (std::array{found.min, found.q25, found.median, found.q75, found.max}),
            ElementsAre(quantile(0), quantile(0.25), quantile(0.5), quantile(0.75), quantile(1)))
            << seed;
    }
}

TEST(Summaries, AgreeWithTheReferenceOnTheUlbSample) {
    SKIP_WITHOUT_SHARED();
    const Dataset data = makeDataset(readTable(sharedPath("data/ulb-sample.csv")));
    const Overview overview = summarize(data);
    const NumberSummary& all = overview.whole.amounts.value().all;
    EXPECT_THAT((std::vector{all.mean, all.std, all.min, all.q25, all.median, all.q75, all.max}),
                testing::Pointwise(testing::DoubleNear(1e-6),
                                   {88.964833, 260.723039, 0.0, 5.49, 21.99, 76.28, 19656.53}));
    EXPECT_NEAR(overview.whole.amounts->positives.mean, 122.211321, 1e-6);
    EXPECT_EQ(data.copies.surplus, 19U);
    EXPECT_EQ(overview.timeStep, "hour");
    EXPECT_EQ(overview.facets.at(overview.timeline.value()).histogram.positives.size(), 48U);
    EXPECT_LT(std::ranges::max(overview.facets[data.features.size() - 1].histogram.negatives),
              34749U / 5);
    const auto best = std::ranges::max_element(overview.facets, {}, &Facet::separation);
    EXPECT_EQ(data.features[best - overview.facets.begin()].spec.name, "V14");
}

TEST(Histograms, CountEachValueInTheBinWhoseEdgesHoldIt) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const double size = std::array{1e-300, 1.0, 1.7e308}[seed % 3];
        const Dataset data = readDataset(csvOf("x,class", 203, [&](int row) {
            const double value = std::pow(2 * random.uniform() - 1, 9);
            return fmt::format("{},{}", size * (seed % 2 == 0 ? value : std::round(value)),
                               row % 2);
        }));
        const NumberArray& values = data.table->columns[0].numbers;
        HistogramOptions options{1 + random.below(120), static_cast<ScaleChoice>(random.below(3))};
        if (seed % 5 == 0) {
            options.from = 0;
            options.to = size / 2;
        }
        const Histogram histogram = makeHistogram(values, data, options);
        ASSERT_TRUE(std::ranges::is_sorted(histogram.edges));
        std::vector<std::size_t> positives(options.bins);
        for (Row row = 1; row < values.size(); row += 2) {
            for (std::size_t bin = 0; bin < options.bins; ++bin) {
                const double end = histogram.edges[bin + 1];
                const bool below =
                    values[row] < end || (values[row] == end && bin + 1 == options.bins);
                positives[bin] += values[row] >= histogram.edges[bin] && below ? 1 : 0;
            }
        }
        ASSERT_EQ(histogram.positives, positives) << seed;
        ASSERT_TRUE(options.from || totalOf(histogram) == values.size()) << seed;
    }
}

TEST(Bars, ShowTheCommonestValuesThenTheRest) {
    const Dataset data = readDataset("s,class\na,1\nb,0\nb,1\nb,0\nc,0\nd,1\n,0\na,1\n");
    Texts shown;
    const Facet facet = facetOf(data, data.features.at(0), "s", 2);
    const Tally tally = countBins(std::array{&facet.bins}, RowClasses(data), RowSet::all(8));
    for (const CategoryBar& bar : recounted(facet.bars, tally.counts[0])) {
        shown.push_back(fmt::format("{} {} {:.2f}", bar.label, bar.count(), bar.positiveRate()));
    }
    EXPECT_THAT(shown, ElementsAre("b 3 0.33", "a 2 1.00", "2 others 2 0.50", "missing 1 0.00"));
}

TEST(RowQueries, FilterAndSort) {
    const Table table =
        tableOf("Amount,type,day\n150,CASH_OUT,2024-01-02 10:00\n-3,rock and roll,"
                "2024-01-03 09:00\n,cash_in,2024-01-02 23:59\n150,,2024-01-01 00:00\n");
    const auto rowsFor = [&](const RowQuery& query) { return queryRows(table, query); };
    EXPECT_THAT(rowsFor({"amount > 100"}), ElementsAre(0, 3));
    EXPECT_THAT(rowsFor({"Amount>=150 AND type = cash_out"}), ElementsAre(0));
    EXPECT_THAT(rowsFor({"type = \"rock and roll\""}), ElementsAre(1));
    EXPECT_THAT(rowsFor({"cash"}), ElementsAre(0, 2));
    EXPECT_THAT(rowsFor({"-3"}), ElementsAre(1));
    EXPECT_THAT(rowsFor({"day = 2024-01-02"}), ElementsAre(0, 2));
    EXPECT_THAT(rowsFor({"Amount ="}), ElementsAre(2));
    EXPECT_THAT(rowsFor({"Amount != 150"}), ElementsAre(1));
    EXPECT_THAT(rowsFor({"", 0, true}), ElementsAre(0, 3, 1, 2));
    EXPECT_THAT(rowsFor({"", 1, false, std::vector<Row>{3, 1, 0, 2}}), ElementsAre(2, 0, 1, 3));
    EXPECT_THAT(inputErrorOf([&] { return rowsFor({"Amount > lots"}); }),
                HasSubstr("holds numbers"));
    EXPECT_THAT(inputErrorOf([&] { return rowsFor({"size > 1"}); }),
                HasSubstr("no column \"size\""));
}

TEST(RowQueries, SortAsAStableSortDoes) {
    Random random(1);
    const Table table = tableOf(csvOf("x,y", 5000, [&](int) {
        return fmt::format("{},1",
                           std::round(20 * random.normal()) * std::pow(1.1, random.below(9)));
    }));
    std::vector<Row> rows = queryRows(table, {});
    std::ranges::sort(rows, {},
                      [&](Row row) { return std::pair(table.columns[0].numbers[row], row); });
    EXPECT_EQ(queryRows(table, {.sortColumn = 0}), rows);
}

TEST(Opening, EveryStepCanBeCancelled) {
    const Dataset data = makeDataset(simulatedTable({.rows = 500}));
    std::stop_source source;
    source.request_stop();
    const std::stop_token stop = source.get_token();
    EXPECT_THROW(static_cast<void>(guessRoles(*data.table, {}, stop)), Cancelled);
    EXPECT_THROW(static_cast<void>(makeDataset(data.table, data.roles, stop)), Cancelled);
    EXPECT_THROW(static_cast<void>(summarize(data, stop)), Cancelled);
    EXPECT_THROW(static_cast<void>(queryRows(*data.table, {"amount > 1"}, stop)), Cancelled);
}

TEST(Simulated, IsSeededAndHasEveryRole) {
    EXPECT_EQ(simulatedCsv({100, 1}), simulatedCsv({100, 1}));
    EXPECT_NE(simulatedCsv({100, 1}), simulatedCsv({100, 2}));
    const Dataset data = makeDataset(simulatedTable());
    EXPECT_EQ(data.rows.size(), 60'000U);
    EXPECT_EQ(data.positives, 600U);
    EXPECT_TRUE(data.roles.amount && data.roles.group && data.timesAreDates);
    EXPECT_TRUE(data.hasHistory());
}

TEST(Describe, GivesTheContractsFields) {
    const Dataset data = readDataset("x,caf\xE9,same,class\n1,a,7,0\n1,a,7,0\n4,,7,1\n");
    const auto json = nlohmann::json::parse(describeJson(data));
    EXPECT_EQ(json["rows"], 3);
    EXPECT_EQ(json["positives"], 1);
    EXPECT_EQ(json["label"], "class");
    EXPECT_EQ(json["positive"], "1");
    EXPECT_EQ(json["duplicate_rows"], 1);
    EXPECT_EQ(json["columns"][0]["q75"], 2.5);
    EXPECT_EQ(json["columns"][1]["name"], "café");
    EXPECT_EQ(json["columns"][1]["missing"], 1);
    EXPECT_EQ(json["columns"][2]["feature"], false);
    EXPECT_EQ(json["findings"][1]["kind"], "constant");
    EXPECT_THAT(describeText(data), AllOf(HasSubstr("3 rows"), HasSubstr("same is left out")));
}

TEST(Bars, AFewShowTheLargeValuesAndAddUpTheRest) {
    using enum CategoryBar::Kind;
    const std::vector<CategoryBar> bars = leadingBars({{"common", Value, 4990, 10},
                                                       {"risky", Value, 60, 40},
                                                       {"four", Value, 1, 3},
                                                       {"one", Value, 0, 1}},
                                                      3);
    EXPECT_EQ(bars.at(0).label + bars.at(1).label + bars.at(2).label, "commonrisky2 others");
    EXPECT_EQ(bars.at(2).count(), 5U);
}

TEST(Cells, SumsOfMoneyLineUpInAList) {
    const Column money{.numbers = {57.1, 12, 1003.25}};
    EXPECT_EQ(money.briefText(0) + " " + money.briefText(1) + " " + money.briefText(2),
              "57.10 12.00 1,003.25");
    EXPECT_EQ((Column{.numbers = {1994, 1995}}.briefText(0)), "1994");
}

} // namespace
} // namespace fraudlens::test

#include "core/base/random.h"
#include "core/explore/best_pairs.h"
#include "core/explore/conditions.h"
#include "core/explore/correlations.h"
#include "core/explore/entity_view.h"
#include "core/explore/rings.h"
#include "core/features/feature_terms.h"
#include "core/io/read_table.h"
#include "core/json/commands.h"
#include "tests/support/files.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>
#include <set>

namespace fraudlens::test {
namespace {

using testing::ElementsAre;

struct Explored {
    explicit Explored(Dataset opened)
        : data(std::make_shared<const Dataset>(std::move(opened))), overview(summarize(*data)),
          keys(data) {}
    explicit Explored(const std::string& csv, const RoleChoices& choices = {})
        : Explored(makeDataset(readTableText("table.csv", csv), choices)) {}

    [[nodiscard]] std::size_t facet(std::string_view name) const {
        return std::ranges::find(overview.facets, name, &Facet::name) - overview.facets.begin();
    }
    [[nodiscard]] RowSet rows(std::string_view condition = "") const {
        return rowsWhere(scopeOf(*data), condition);
    }

    std::shared_ptr<const Dataset> data;
    Overview overview;
    GroupKeys keys;
};

/// Simulated payments with gaps, rows without a label, and shops that differ only in letter case.
std::string mixedPayments(std::uint64_t seed, int rows = 1500) {
    Random random(seed);
    std::string csv = "time,amount,age,shop,card_id,device_id,x,y,fraud\n";
    const auto orBlank = [&](const std::string& cell) { return random.below(9) == 0 ? "" : cell; };
    for (int row = 0; row < rows; ++row) {
        const double x = random.uniform();
        const double y = random.uniform();
        const bool fraud = (x > 0.7 && y < 0.3) || random.below(50) == 0;
        csv += fmt::format("2024-03-{:02} {:02}:{:02}:00,{},{},{},c{},{},{},{},{}\n",
                           1 + random.below(20), random.below(24), random.below(60),
                           orBlank(fmt::format("{:.2f}", std::exp(8 * random.uniform()))),
                           orBlank(std::to_string(18 + random.below(60))),
                           orBlank(fmt::format("{}{}", "sS"[random.below(2)], random.below(15))),
                           random.below(120), orBlank(fmt::format("d{}", random.below(200))), x, y,
                           random.below(20) == 0 ? "" : std::to_string(fraud ? 1 : 0));
    }
    return csv;
}

TEST(Selections, EveryCountIsThatOfAPlainLoop) {
    const Explored file(mixedPayments(1), {.label = "fraud"});
    const Dataset& data = *file.data;
    Random random(2);
    Selected selected = select(data, file.overview, {});
    for (int turn = 0; turn < 40; ++turn) {
        const Facet& facet = file.overview.facets[random.below(file.overview.facets.size())];
        std::string condition;
        if (facet.hasBars()) {
            std::vector<Bin> bins;
            for (const CategoryBar& bar : facet.bars) {
                bins.insert(bins.end(), random.below(4) > 0 ? 1 : 0, bar.bins.front());
            }
            condition = binsCondition(facet, bins);
            const RowSet found = file.rows(condition);
            for (const Row row : data.rows) {
                ASSERT_EQ(found.contains(row),
                          bins.empty() || std::ranges::count(bins, facet.bins[row]) > 0)
                    << condition;
            }
        } else if (!facet.histogram.edges.empty()) {
            const Histogram& bins = facet.histogram;
            const auto at = [&](double share) {
                return std::lerp(bins.scale.position(bins.edges.front()),
                                 bins.scale.position(bins.edges.back()), share);
            };
            condition =
                rangeCondition(data, facet, bins.scale,
                               {at(0.3 * random.uniform() - 0.1), at(0.7 + 0.4 * random.uniform())},
                               at(0.002) - at(0));
        }
        ASSERT_TRUE(condition.empty() || isAbout(data, condition, facet.term)) << condition;
        const Selection next =
            (turn % 4 == 0 ? Selection() : selected.selection).with(data, facet.term, condition);
        ASSERT_EQ(file.rows(Selection::fromText(next.text()).text()), file.rows(next.text()));
        selected = select(data, file.overview, next, &selected);

        const RowSet rows = file.rows(next.text());
        ASSERT_EQ(selected.rows(), rows);
        for (std::size_t index = 0; index < file.overview.facets.size(); ++index) {
            const Facet& other = file.overview.facets[index];
            const RowSet shown = file.rows(next.with(data, other.term, "").text());
            BinCounts plain;
            for (const Row row : data.rows) {
                const double value = other.hasBars() ? 0 : other.source.numbers[row];
                const std::size_t bin = other.hasBars()
                                            ? other.bins[row]
                                            : other.histogram.binOf(value).value_or(
                                                  std::isnan(value) ? missingBin : outsideBin);
                plain.rows[bin] += shown.contains(row) ? 1 : 0;
                plain.positives[bin] += shown.contains(row) ? data.labels[row] : 0;
            }
            ASSERT_EQ(selected.shownCounts(index), plain) << other.name << " under " << next.text();
        }
        const RowTotals plain = totalsOf(rows.rows(), data, file.overview.classes);
        ASSERT_EQ(selected.figures.totals.positives, plain.positives);
        ASSERT_NEAR(selected.figures.totals.amount, plain.amount, 1e-6);
    }
}

TEST(Selections, PointingGivesShortConditions) {
    const Explored file(mixedPayments(1), {.label = "fraud"});
    const Dataset& data = *file.data;
    const Facet& age = file.overview.facets[file.facet("age")];
    EXPECT_EQ(rangeCondition(data, age, {}, {29.6, 40.3}, 0.1), "age between 30 and 40");
    EXPECT_EQ(rangeCondition(data, age, {}, {0, 40.3}, 0.1), "age <= 40");
    EXPECT_EQ(rangeCondition(data, file.overview.facets[file.facet("x")], {}, {0.70312, 2}, 0.004),
              "x >= 0.7");
    const Facet& days = file.overview.facets[file.overview.timeline.value()];
    const double start = days.histogram.edges.front();
    EXPECT_EQ(rangeCondition(data, days, {}, {start + 10, start + 1.9 * secondsPerDay}, 0),
              "time between 2024-03-01 and 2024-03-02");
    EXPECT_EQ(file.rows(classCondition(data, file.overview.classes, 1)),
              file.overview.classes.positives);
    EXPECT_EQ(classCondition(data, file.overview.classes, noLabel), "fraud is null");
    EXPECT_FALSE(isAbout(data, "x > 1 or y > 1", "x"));
    EXPECT_FALSE(isAbout(data, "x / y > 1", "x"));
    EXPECT_FALSE(isAbout(data, "xy > 1", "x"));
    EXPECT_FALSE(isAbout(data, "x > y", "x"));
    EXPECT_FALSE(isAbout(data, "shop != card_id", "shop"));
}

TEST(Selections, APartMayNotTieTheLabelToOtherColumns) {
    const Explored file(mixedPayments(1), {.label = "fraud"});
    const auto partOf = [&](const std::string& where) {
        return makeDataset(file.data->table, file.data->roles, {}, {}, where);
    };
    EXPECT_THROW(std::ignore = partOf("age > 20 and (fraud = 1 or x > 0.5)"), InputError);
    EXPECT_EQ(partOf("fraud is not null and x >= 0").table->rowCount, file.data->rows.size());
}

TEST(Pairs, TheBestComesFirstAndEachCellHoldsItsRows) {
    const Explored file(mixedPayments(3, 3000), {.label = "fraud"});
    const FacetPair best = bestPairs(file.overview, *file.data).front();
    EXPECT_EQ((std::set{best.x, best.y}), (std::set{file.facet("x"), file.facet("y")}));

    const RowSet some = file.rows("age > 30");
    const PairLayout cloud =
        layOutPair(file.overview, best, {Interval{0.2, 0.9}, Interval{0.2, 0.9}});
    const PairCounts points = countPair(cloud, file.overview.classes, some);
    EXPECT_EQ(
        points.positiveRows,
        file.rows("age > 30 and fraud = 1 and x between 0.2 and 0.9 and y between 0.2 and 0.9")
            .rows());
    const Row row = points.positiveRows.front();
    EXPECT_EQ(rowNear(file.overview, cloud, some,
                      {file.overview.facets[best.x].source.numbers[row],
                       file.overview.facets[best.y].source.numbers[row]},
                      {0.05, 0.05}),
              row);

    const PairLayout grid = layOutPair(file.overview, {file.facet("amount"), file.facet("shop")});
    ASSERT_TRUE(grid.isGrid());
    const PairCounts cells = countPair(grid, file.overview.classes, some);
    for (std::size_t cell = 0; cell < cells.positives.size(); ++cell) {
        const RowSet rows = some & file.rows(grid.x.conditions[cell % grid.x.size()]) &
                            file.rows(grid.y.conditions[cell / grid.x.size()]);
        ASSERT_EQ(cells.positives[cell], (rows & file.overview.classes.positives).count());
        ASSERT_EQ(cells.negatives[cell], (rows & file.overview.classes.negatives()).count());
    }
}

TEST(Pairs, CorrelationsUseTheRowsWhereBothAreFilled) {
    const Explored file("a,b,c,fraud\n1.5,1e9,4.5,0\n2.5,,1.5,1\n3.5,1000000002,2.5,0\n4.5,"
                        "1000000003,,1\n5.5,1000000004,9.5,0\n",
                        {.features = {"a", "b", "c"}});
    const auto closest = closestPairs(correlate(file.overview, file.rows()), 3);
    EXPECT_NEAR(closest.at(0).coefficient, 1, 1e-6);
    EXPECT_EQ((std::set{closest[0].pair.x, closest[0].pair.y}),
              (std::set{file.facet("a"), file.facet("b")}));
    EXPECT_NEAR(closest.at(1).coefficient, 13 / std::sqrt(8.75 * 38), 1e-9);
}

TEST(Groups, AgreeWithAPlainLoop) {
    const Explored file(mixedPayments(4),
                        {.label = "fraud", .entities = {{"card_id", "device_id"}}});
    const ColumnList& columns = file.data->table->columns;
    const RowSet some = file.rows("x < 0.9");
    const GroupTable table =
        groupRows(file.keys, file.overview.classes, std::vector<std::string>{"shop", "age"}, some);
    std::map<std::vector<std::string>, std::vector<Row>> plain;
    some.forEach(
        [&](Row row) { plain[{columns[3].text(row), columns[2].text(row)}].push_back(row); });

    const nlohmann::json groups =
        nlohmann::json::parse(describeJson(*file.data, &table)).at("groups");
    ASSERT_EQ(groups.size(), plain.size());
    for (std::size_t place = 0; place < groups.size(); ++place) {
        const std::vector<Row>& rows = plain.at(groups[place]["values"]);
        std::set<std::string> devices{""};
        double positiveAmount = 0;
        for (const Row row : rows) {
            devices.insert(columns[5].text(row));
            positiveAmount +=
                columns[8].text(row) == "1" ? std::fmax(columns[1].numbers[row], 0) : 0;
        }
        ASSERT_EQ(groups[place]["rows"], rows.size());
        ASSERT_EQ(groups[place]["distinct"]["device_id"], devices.size() - 1);
        ASSERT_DOUBLE_EQ(groups[place]["positive_amount"], positiveAmount);
        ASSERT_LE(groups[place]["positives"], groups[place - (place > 0 ? 1 : 0)]["positives"]);
        ASSERT_EQ((some & file.rows(joinedByAnd(table.conditions(table.lines[place])))).rows(),
                  rows);
    }
}

TEST(Rings, JoinCardsThroughDevicesButNotThroughHubsOrShops) {
    std::string csv =
        "card,device,merchant,fraud\na,d1,m,1\nb,d1,m,0\nb,d2,m,1\nc,d2,m,0\nx,d3,m,0\ny,d3,m,0\n"
        "p,,m,1\nq,,m,1\na,office,m,0\n";
    for (int card = 0; card < 5; ++card) {
        csv += fmt::format("o{},office,n,0\n", card);
    }
    for (int card = 0; card < 12; ++card) {
        csv += fmt::format("s{0},e{0},n{0},0\n", card);
    }
    const Explored file(csv);
    RingRule rule = usualRingRule(*file.data);
    EXPECT_THAT(rule.links, ElementsAre("device"));
    rule.mostSharing = 4;
    const Rings rings = findRings(file.keys, file.overview.classes, rule, file.rows());
    ASSERT_EQ(rings.table.lines.size(), 2U);
    EXPECT_EQ(rings.hubs, 1U);
    EXPECT_THAT(rings.table.conditions(rings.table.lines[0]), ElementsAre("card in (a, b, c)"));
    EXPECT_EQ(rings.table.lines[0].totals.positives, 2U);

    const EntityView view = viewOf(file.keys, file.overview.classes, {"device", "d1"});
    EXPECT_EQ(view.totals.rows, 2U);
    const auto cardB = std::ranges::find(view.links, EntityName{"card", "b"}, &EntityLink::entity);
    ASSERT_NE(cardB, view.links.end());
    EXPECT_EQ(cardB->further.at(0).entity, (EntityName{"device", "d2"}));
    EXPECT_THROW(std::ignore = viewOf(file.keys, file.overview.classes, {"device", "d9"}),
                 InputError);
}

TEST(Exploring, ShowsWhatThePublicFilesHide) {
    SKIP_WITHOUT_SHARED();
    const Explored log(makeDataset(readTable(sharedPath("data/logs/cloudwalk.csv"))));
    const GroupTable users =
        groupRows(log.keys, log.overview.classes, std::vector<std::string>{"user_id"}, log.rows());
    const auto cards = std::ranges::find(users.counted, "card_number",
                                         [](const auto& key) { return key->named.name; });
    EXPECT_EQ(std::ranges::max(users.distinct.at(cards - users.counted.begin())), 31U);
    EXPECT_EQ(log.overview.facets[log.overview.bySeparation().front()].histogram.missing, 2704U);

    const Explored ulb(makeDataset(readTable(sharedPath("data/ulb-sample.csv"))));
    const Facet& hours = ulb.overview.facets.at(ulb.facet("Time (hour)"));
    EXPECT_EQ(std::ranges::max(hours.bars, {}, &CategoryBar::positiveRate).label, "2");
}

} // namespace
} // namespace fraudlens::test

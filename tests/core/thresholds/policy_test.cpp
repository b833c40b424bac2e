#include "core/base/random.h"
#include "core/evaluation/ranking.h"
#include "core/features/rule_rows.h"
#include "core/present/rule_words.h"
#include "core/thresholds/goal_words.h"
#include "core/thresholds/outcomes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using enum Decision;

Tuning tunedUnder(const Dataset& data, const Aim& aim) {
    checkAim(data, aim);
    return tune(data, std::make_shared<const TestedRows>(testedScores(data)), aim,
                rulingsOf(data, aim.rules));
}

/// Scores with ties, and a column `kind` for rules.
std::shared_ptr<const Dataset> randomScores(std::uint64_t seed) {
    Random random(seed);
    std::string csv = "fraud,score,amount,kind,line\n";
    for (int row = 0; row < 60; ++row) {
        const std::uint64_t score = random.below(20);
        const bool fraud = row == 0 || (row != 1 && random.below(40) < score);
        const std::uint64_t amount = 1 + random.below(60);
        csv +=
            fmt::format("{:d},{},{},{},{}\n", fraud, score / 20.0, amount, random.below(12), row);
    }
    return datasetOf(csv,
                     {.label = "fraud", .positive = "1", .amount = "amount", .keep = {"kind"}});
}

std::vector<PolicyRule> kindRules() {
    return {{Review, "kind in (0, 1, 2)"}, {Block, "kind in (2, 3)"}, {Allow, "kind in (3, 4)"}};
}

/// Row by row, as the definitions put it.
Confusion plainCounts(const Dataset& data, const Policy& policy, bool withRules) {
    const auto cell = [&](const char* column, Row row) {
        return data.table->columns[data.table->require(column)].numbers[row];
    };
    Confusion counts;
    for (const Row row : data.rows) {
        const double kind = withRules ? cell("kind", row) : 11;
        const double score = cell("score", row);
        Decision decision = Allow;
        if (kind != 3 && kind != 4 && (kind == 2 || score >= policy.blockThreshold)) {
            decision = Block;
        } else if (kind != 3 && kind != 4 && (kind <= 2 || score >= policy.threshold)) {
            decision = Review;
        }
        counts.add(data.labels[row] == 1, decision, cell("amount", row));
    }
    return counts;
}

std::vector<Policy> everyPolicy() {
    std::vector<double> thresholds{noAlertsThreshold};
    for (int score = 0; score < 20; ++score) {
        thresholds.push_back(score / 20.0);
    }
    std::vector<Policy> policies;
    for (const double review : thresholds) {
        for (const double block : thresholds) {
            policies.push_back({review, block});
        }
    }
    return policies;
}

auto allOf(const Confusion& at) {
    return std::array{at.tp,        at.fp,        at.fn,           at.tn,
                      at.blockedTp, at.blockedFp, at.amountCaught, at.amountBlocked};
}

TEST(Policies, TheFirstThatAppliesDecides) {
    constexpr Policy policy{0.3, 0.8};
    EXPECT_EQ(policy.decide(0.9, Allow), Allow);
    EXPECT_EQ(policy.decide(0.1, Block), Block);
    EXPECT_EQ(policy.decide(0.8, Review), Block);
    EXPECT_EQ(policy.decide(0.1, Review), Review);
    EXPECT_EQ(policy.decide(0.3, {}), Review);
    EXPECT_EQ(policy.decide(0.29, {}), Allow);
}

TEST(Policies, AreCountedAsRowByRowAtAnyTwoThresholds) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const auto data = randomScores(seed);
        const bool withRules = seed % 4 != 0;
        const Tuning tuning =
            tunedUnder(*data, {.rules = withRules ? kindRules() : std::vector<PolicyRule>()});
        for (const Policy& policy : everyPolicy()) {
            const Confusion plain = plainCounts(*data, policy, withRules);
            ASSERT_EQ(allOf(tuning.countsAt(policy)), allOf(plain)) << seed;
            ASSERT_EQ(rowsWithOutcome(*data, tuning, policy, Outcome::ReviewedInError).size(),
                      plain.fp - plain.blockedFp);
        }
    }
}

TEST(Policies, WithBothCostsSavingsFindTheBestPairOfThresholds) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        const auto data = randomScores(seed);
        const bool withRules = seed % 2 == 0;
        const Aim aim{.goal = parseGoal("savings"),
                      .reviewCost = 2 + seed % 7,
                      .blockCost = 4 + seed % 30,
                      .rules = withRules ? kindRules() : std::vector<PolicyRule>()};
        double most = -noAlertsThreshold;
        for (const Policy& policy : everyPolicy()) {
            most = std::max(most, plainCounts(*data, policy, withRules).savings(aim.costs()));
        }
        const Tuning tuning = tunedUnder(*data, aim);
        EXPECT_EQ(tuning.choice.point.counts.savings(aim.costs()), most) << seed;
        EXPECT_EQ(allOf(tuning.choice.point.counts), allOf(tuning.countsAt({})));
    }
}

constexpr std::string_view ladder =
    "fraud,score,shop\n1,.9,a\n1,.8,a\n0,.7,a\n1,.6,a\n0,.5,a\n0,.4,a\n0,.3,b\n0,.2,a\n";

TEST(Policies, OnlyReviewsCountAgainstABudget) {
    const Aim aim{.goal = parseGoal("alerts:3"),
                  .blockGoal = parseGoal("precision:1"),
                  .rules = {{Review, "shop = b"}}};
    const Tuning tuning = tunedUnder(*datasetOf(ladder), aim);
    EXPECT_EQ(tuning.policyAt({}), (Policy{0.6, 0.8}));
    EXPECT_EQ(tuning.choice.point.counts.reviews(), 3);
    EXPECT_EQ(tuning.choice.point.counts.blocks(), 2);
}

TEST(Policies, AFalseAlertRateTakesTheLowestThresholdWithinIt) {
    const auto data = datasetOf(ladder);
    EXPECT_EQ(tunedUnder(*data, {parseGoal("fpr:0.2")}).choice.point.threshold, 0.6);
    EXPECT_EQ(tunedUnder(*data, {parseGoal("fpr:0")}).choice.point.threshold, 0.8);
    const Aim ruled{.goal = parseGoal("fpr:0.1"), .rules = {{Block, "shop = b"}}};
    const Tuning tuning = tunedUnder(*data, ruled);
    EXPECT_FALSE(tuning.choice.met);
    EXPECT_THAT(unmetSentence(tuning, data->wording, ruled),
                testing::HasSubstr("a false alert rate of 20.0%"));
}

TEST(Policies, TheBlockThresholdIsCheckedOnRowsThatDidNotChooseIt) {
    const auto data =
        datasetOf("fraud,score,fold\n1,.8,A\n0,.6,A\n1,.4,B\n0,.2,B\n", {.foldColumn = "fold"});
    const Tuning tuning = tunedUnder(*data, {.blockGoal = parseGoal("precision:1")});
    EXPECT_EQ(tuning.choice.point.counts.blockedFp, 0);
    // B's own threshold, 0.4, blocks both rows of A. A's, 0.8, blocks none of B.
    EXPECT_EQ(tuning.checked->counts.blockedTp, 1);
    EXPECT_EQ(tuning.checked->counts.blockedFp, 1);
}

TEST(Policies, ARuleAt85PercentIsNotBestForAGoalOf90) {
    std::string csv = "fraud,flag,line\n";
    for (int row = 0; row < 200; ++row) {
        csv += fmt::format("{:d},{:d},{}\n", row < 17 || row > 195, row < 20, row * 37 % 200);
    }
    const Comparison comparison = comparisonOf(datasetOf(csv, {.keep = {"flag"}}), {"flag = 1"},
                                               foldsOf(2), {parseGoal("precision:0.9")});
    EXPECT_FALSE(comparison.standings[0].tuning->goalMet());
    EXPECT_EQ(recommended(rank(comparison, RankBy::Goal)), nullptr);
}

TEST(Policies, ARuleThatAddsNothingToTheRestStandsOut) {
    const fraudlens::Setup setup{.aim = {.rules = {{Review, "score >= 0.75", "High"},
                                                   {Review, "shop = b", "Shop"},
                                                   {Block, "shop = z", "Idle"}}},
                                 .policy = Policy{0.8}};
    const Comparison comparison = comparisonOf(datasetOf(ladder, {.keep = {"score"}}),
                                               {"column=score"}, foldsOf(2), setup.aim);
    using testing::ElementsAre;
    const Grid grid = policyRuleGrid(&comparison, setup);
    EXPECT_THAT(grid[1], ElementsAre("High", "review", "2", "0", "0", "0", "0", "adds nothing"));
    EXPECT_THAT(grid[2],
                ElementsAre("Shop", "review", "1", "+1", "0", "0", "+1", "catches no more"));
    EXPECT_EQ(grid[3].back(), "never fires");
}

class ListedCards : public testing::Test {
protected:
    std::vector<Row> rowsWith(const std::string& list, std::string_view test = "card in") {
        return ruleRows(*log, fmt::format("{} file(\"{}\")", test,
                                          folder.write("list.csv", list).string()))
            .rows();
    }

    TempFolder folder;
    std::shared_ptr<const Dataset> log =
        datasetOf("time,card,number,fraud\n2024-01-01 09:00,Anna,7,1\n2024-01-02 "
                  "09:00,Bo,8,0\n2024-01-03 09:00,anna,7,1\n2024-01-04 09:00,Cy,9,0\n");
};

TEST_F(ListedCards, AreFoundWithOrWithoutAHeaderAndInAnyCase) {
    using testing::ElementsAre;
    EXPECT_THAT(rowsWith("card\nANNA\nDee\n"), ElementsAre(0, 2));
    EXPECT_THAT(rowsWith("Anna\nCy\n"), ElementsAre(0, 2, 3));
    EXPECT_THAT(rowsWith("why;Card\nlost;Bo\n"), ElementsAre(1));
    EXPECT_THAT(rowsWith("7\n9\n", "number not in"), ElementsAre(1));
    EXPECT_THAT(rowsWith("card\n"), ElementsAre());
    EXPECT_THAT(inputErrorOf([&] { rowsWith("a,b\nx,y\nz,w\n"); }),
                testing::HasSubstr("Name the one that holds the values"));
}

TEST_F(ListedCards, CountOnlyFromWhenTheyWereListed) {
    const std::string list = "card,blocked_on\nAnna,2024-01-01\nCy,2024-01-09\n";
    EXPECT_THAT(rowsWith(list), testing::ElementsAre(2));
    EXPECT_THAT(rowsWith(list, "card not in"), testing::ElementsAre(0, 1, 3));
}

} // namespace

} // namespace fraudlens::test

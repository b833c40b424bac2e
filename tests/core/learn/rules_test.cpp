#include "core/base/random.h"
#include "core/learn/rules/phrases.h"
#include "core/learn/rules/round_cuts.h"
#include "core/learn/rules/rules.h"
#include "tests/core/learn/examples.h"
#include "tests/support/reasons.h"

#include <gmock/gmock.h>

#include <set>

namespace fraudlens::test {
namespace {

using ::testing::FieldsAre;

/// Positives where x0 ≥ 90 and x1 < 20, or x2 ≥ 98, and a few at random. Nine columns are noise.
Example plantedExample(std::uint64_t seed, bool withCauses) {
    constexpr std::size_t rows = 8000;
    Random random(seed);
    Columns columns(12);
    std::vector<std::uint8_t> labels;
    for (std::size_t row = 0; row < rows; ++row) {
        for (auto& values : columns) {
            values.push_back(100 * random.uniform());
        }
        const bool caused =
            (columns[0][row] >= 90 && columns[1][row] < 20) || columns[2][row] >= 98;
        labels.push_back(random.uniform() < (caused && withCauses ? 0.9 : 0.005) ? 1 : 0);
    }
    return {columns, labels, rows};
}

TEST(Rules, FindPlantedCausesInRoundNumbersAndNoNoise) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Example example = plantedExample(seed, true);
        const auto model = example.fit("rules");
        std::set<std::size_t> used;
        std::vector<std::string> texts;
        for (const Rule& rule : dynamic_cast<const RulesModel&>(*model).rules()) {
            texts.push_back(rule.phrase(example.inputs));
            for (const Condition& condition : rule.conditions) {
                used.insert(condition.column);
            }
        }
        EXPECT_THAT(used, ::testing::ElementsAre(0, 1, 2)) << seed;
        EXPECT_THAT(texts, ::testing::UnorderedElementsAre("x0 at least 90 and x1 below 20",
                                                           "x2 at least 98"));
    }
}

TEST(Rules, FindNothingInPureNoise) {
    const auto model = plantedExample(1, false).fit("rules");
    EXPECT_TRUE(dynamic_cast<const RulesModel&>(*model).rules().empty());
}

TEST(Rules, CountEveryTrainingRowOnWhichTheyFire) {
    const Example example = plantedExample(2, true);
    const auto model = example.fit("rules");
    for (const Rule& rule : dynamic_cast<const RulesModel&>(*model).rules()) {
        auto fired = example.train;
        std::erase_if(fired, [&](Row row) { return !rule.fires(example.matrix, row); });
        EXPECT_EQ(rule.alerts, fired.size());
        EXPECT_EQ(rule.positives,
                  std::ranges::count_if(fired, [&](Row row) { return example.labels[row] == 1; }));
    }
}

TEST(Rules, TheMostPreciseThatFiresGivesTheScoreAndTheReasons) {
    const RulesModel model({{{{0, true, 5}}, 4, 1}, {{{1, false, 2}}, 4, 3}});
    const Example example({{4, 4, 5}, {2, 1, 1}}, {0, 0, 0}, 0);
    EXPECT_THAT(example.testScores(model), ::testing::ElementsAre(0.75, 0.25, 0));
    EXPECT_THAT(reasonsOf(model, example.matrix, 0).contributions, ::testing::ElementsAre(0, 0.75));
}

TEST(Rules, CutsAreTheRoundestNumberThatSeparates) {
    EXPECT_THAT(rules::roundestBetween(-4.71, -4.52), FieldsAre(-4.6, 2));
    EXPECT_THAT(rules::roundestBetween(-3, 1200), FieldsAre(0, 1));
    EXPECT_THAT(rules::roundestBetween(200, 300), FieldsAre(300, 1));
    EXPECT_THAT(rules::roundestBetween(1700000000, 1700000030), FieldsAre(1700000030, 9));
}

std::string phraseFor(const Condition& condition, const Input& input) {
    return rules::phraseOf(condition,
                           std::array{input, Input{input.feature, InputKind::IsMissing}});
}

TEST(RulePhrases, SayWhereMissingNumbersGo) {
    EXPECT_THAT(rules::phraseOf({0, true, 5}, std::array{Input{{"a", "a"}}}), "a below 5");
    const Input amount{.feature = {"a", R"(the "sum")"}, .fill = 22};
    EXPECT_THAT(phraseFor({0, true, -4.6}, amount), R"(the "sum" below -4.6)");
    EXPECT_THAT(phraseFor({0, false, 20}, {.feature = {"a", "a"}, .fill = 22}),
                "a at least 20 (or missing)");
    EXPECT_THAT(phraseFor({0, true, 0.5}, {{"a", "a"}, InputKind::IsMissing}), "a is not missing");
}

TEST(RulePhrases, NameCategories) {
    const FeatureSpec type{"type", "type", FeatureKind::Category};
    const Input level{type, InputKind::IsLevel, 0, {"it's"}};
    EXPECT_THAT(phraseFor({0, false, 0.5}, level), "type is it's");
    EXPECT_THAT(phraseFor({0, true, 0.5}, level), "type is not it's");
    EXPECT_THAT(phraseFor({0, false, 0.5}, {type, InputKind::IsLevel, 0, {""}}), "type is missing");

    const Input learned{type, InputKind::LevelValue, 0.1, {"c", "", "a", "b"}, {0.7, 0.9, 0.6, 0}};
    EXPECT_THAT(phraseFor({0, false, 0.5}, learned), "type is one of a, c or missing");
    EXPECT_THAT(phraseFor({0, true, 0.5}, learned), "type is not one of a, c or missing");
    EXPECT_THAT(phraseFor({0, false, 0.05}, learned), "type is not b");
}

TEST(RulePhrases, NameHoursAndWeekdays) {
    EXPECT_THAT(phraseFor({0, true, 6}, {{"at (hour)", "at", FeatureKind::Hour}, {}, 12}),
                "at is before 06:00");
    EXPECT_THAT(phraseFor({0, false, 5}, {{"at (weekday)", "at", FeatureKind::Weekday}, {}, 3}),
                "at is on a Saturday or Sunday");
}

} // namespace
} // namespace fraudlens::test

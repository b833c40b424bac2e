#include "core/thresholds/goal.h"

#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

TEST(GoalTable, EveryGoalHasItsWordsAndChoosesAndIsChecked) {
    const std::vector<std::uint8_t> labels{1, 0, 1, 0};
    const ThresholdCurve curve = curveOf(std::array{0.9, 0.8, 0.7, 0.1}, firstRows(4), labels);
    for (const GoalSpec& spec : goalSpecs()) {
        SCOPED_TRACE(spec.id);
        const Goal goal{&spec, spec.usualValue};
        EXPECT_EQ(parseGoal(goalText(goal)), goal);
        EXPECT_THAT(goalSpellings(), testing::HasSubstr(std::string(spec.id)));
        EXPECT_NE(spec.label({}), "");
        EXPECT_NE(spec.phrase(goal.value, {}), "");

        const ThresholdChoice choice = choose(candidatesOf(curve), goal);
        EXPECT_TRUE(choice.met);
        EXPECT_NE(spec.merit.format(spec.merit.of(choice.point.counts, {1})), "");

        // A number that nothing checks would always hold.
        EXPECT_EQ(goal.hasValue(), goal.isBudget() || goal.isFixed() || spec.holds != nullptr);
        EXPECT_EQ(goal.hasValue(), !spec.placeholder.empty());
    }
}

} // namespace
} // namespace fraudlens::test

#include "core/features/history_measures.h"
#include "core/features/sql_window.h"
#include "tests/core/features/random_log.h"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

/// Marks whatever is taken from the window's rows.
class MarkingWindow final : public SqlWindow {
public:
    std::string let(const std::string& expression) override { return expression; }
    std::string asDouble(const std::string& value) override { return value; }
    std::string time() override { return "time"; }
    std::string amount() override { return "amount"; }
    std::string label() override { return "label"; }
    std::string hoursSince(const std::string& moment) override { return moment; }
    std::string daysSince(const std::string& moment) override { return moment; }
    std::string over(const std::string& aggregate) override { return aggregate + " OVER"; }
    std::string meanAmount(int /*parts*/) override { return over("amount"); }
    std::string distinctEntities() override { return over("key"); }
    std::string labelledRows() override { return over("label"); }
    std::string knownPositives() override { return over("label"); }
    std::string reportedPositives() override { return over("label"); }
    std::string positiveRun() override { return over("label"); }
    std::string sizeOf(const std::string& list) override { return list; }
    std::string elementOf(const std::string& list, const std::string& /*fromOne*/) override {
        return list;
    }
};

TEST(HistoryMeasures, EachHasANameWordsAComputationAndSql) {
    const Dataset data = datasetOf(randomLog(1, 400), 7);
    std::set<std::string> titles;
    for (const HistoryMeasure& measure : historyMeasures()) {
        SCOPED_TRACE(measure.storedName);
        EXPECT_EQ(findHistoryMeasure(measure.storedName), &measure);
        EXPECT_NE(measure.columnWord, "");
        EXPECT_GT(measure.daysToSettle, 0);

        // The card's, over its longest window.
        const Feature* feature = nullptr;
        for (const Feature& one : data.features) {
            if (one.spec.measure == &measure && one.spec.terms.one == "card") {
                feature = &one;
            }
        }
        ASSERT_NE(feature, nullptr);
        std::set<double> values;
        std::ranges::copy_if(feature->numbers, std::inserter(values, values.end()),
                             [](double value) { return !std::isnan(value); });
        EXPECT_GT(values.size(), 1U);

        const FeatureSpec& spec = feature->spec;
        EXPECT_TRUE(titles.insert(spec.shownName()).second);
        EXPECT_THAT(spec.shownName(), HasSubstr("card"));
        EXPECT_THAT(spec.sayNumber(0), HasSubstr("card"));
        EXPECT_THAT(spec.sayNumber(1), HasSubstr("card"));
        EXPECT_NE(spec.sayNumber(0), spec.sayNumber(1));
        if (!measure.isFlag()) {
            EXPECT_THAT(spec.say("at least 3"), HasSubstr("at least 3"));
        }

        MarkingWindow window;
        const std::string sql = measure.sql(window);
        EXPECT_THAT(sql, HasSubstr("OVER"));
        EXPECT_EQ(sql.find("amount") != std::string::npos, measure.kind().usesAmounts);
        EXPECT_EQ(sql.find("label") != std::string::npos,
                  HistoryFeature{.measure = &measure}.usesLabels());
    }
    EXPECT_EQ(findHistoryMeasure("median"), nullptr);
}

TEST(HistoryMeasures, SomeValuesHaveWordsOfTheirOwn) {
    const Dataset data = datasetOf(randomLog(1, 400), 7);
    const auto say = [&](const std::string& name, double value) {
        for (const Feature& feature : data.features) {
            if (feature.spec.name == name) {
                return feature.spec.sayNumber(value);
            }
        }
        return "no " + name;
    };
    EXPECT_EQ(say("card_count_1h", 5), "5 earlier rows for this card in 1 hour");
    EXPECT_EQ(say("card_count_7d", 1), "1 earlier row for this card in 7 days");
    EXPECT_EQ(say("card_hours_since_last_30d", 0.05), "3 minutes since this card's previous row");
    EXPECT_EQ(say("card_hours_since_last_30d", 720), "no earlier row for this card in 30 days");
    EXPECT_EQ(say("card_days_since_positive_30d", 37), "no recent known fraud on this card");
    EXPECT_EQ(say("card_risk_7d", 0.25), "a known fraud rate of 25.0% for this card over 7 days");
    EXPECT_EQ(say("card_shop_first_30d", 0), "this card's repeat use of this merchant");
    EXPECT_EQ(say("shop_card_served_30d", 4), "4 cards on this merchant in 30 days");
}

TEST(HistoryMeasures, AColumnsNameStaysTextInTheirWords) {
    const FeatureSpec spec{.kind = FeatureKind::History,
                           .measure = findHistoryMeasure("count"),
                           .terms = {.one = "a|2={%}", .reach = {.hours = 24}}};
    EXPECT_EQ(spec.sayNumber(2), "2 earlier rows for this a|2={%} in 1 day");
}

} // namespace
} // namespace fraudlens::test

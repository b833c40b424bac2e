#include "core/features/feature_terms.h"
#include "tests/support/text_tables.h"

#include <fmt/format.h>

#include <set>

namespace fraudlens::test {
namespace {

auto sameNumbers(const auto& numbers) {
    return testing::Pointwise(testing::NanSensitiveDoubleEq(),
                              std::vector(numbers.begin(), numbers.end()));
}

TEST(FeatureTerms, GiveEachFeaturesValuesByTermAndByShownName) {
    for (const char* between : {" ", ","}) {
        std::string text =
            fmt::format("date{}time,card,amount,birth date,opened,kind (new),fraud\n", between);
        for (int row = 0; row < 200; ++row) {
            text += fmt::format(
                "2024-03-{:02}{}{:02}:10:00,c{},-{}.5,19{}-05-01,2023-0{}-11,k{},{:d}\n",
                1 + row / 8, between, row * 7 % 24, row % 11, 1 + row % 37, 50 + row % 43,
                1 + row % 9, row % 3, row % 13 == 0);
        }
        const Dataset data =
            makeDataset(tableOf(text), {.entities = std::vector<std::string>{"card"}});
        const FilterScope scope = ruleScopeOf(data);
        std::set<FeatureKind> kinds;
        for (const Feature& feature : data.features) {
            kinds.insert(feature.spec.kind);
            const Column values = valuesOf(scope, termOf(data, feature));
            EXPECT_THAT(values.numbers, sameNumbers(feature.numbers)) << values.name;
            EXPECT_TRUE(std::ranges::equal(values.codes, feature.codes)) << values.name;
            if (!data.plan.negates(feature.spec)) {
                EXPECT_THAT(valuesOf(scope, feature.spec.shownName()).numbers,
                            sameNumbers(feature.numbers))
                    << values.name;
            }
        }
        EXPECT_EQ(kinds.size(), 7);
        EXPECT_THAT(valuesOf(scope, timeTermOf(data)).numbers, sameNumbers(data.times));
    }
}

} // namespace
} // namespace fraudlens::test

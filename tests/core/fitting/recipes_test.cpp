#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/explain/found_columns.h"
#include "core/explain/row_reasons.h"
#include "core/features/feature_terms.h"
#include "core/fitting/best_of.h"
#include "core/fitting/blend.h"
#include "core/fitting/found_predictor.h"
#include "core/fitting/past_choice.h"
#include "core/fitting/portfolio.h"
#include "core/fitting/single_model.h"
#include "core/fitting/stored_predictor.h"
#include "core/fitting/training_view.h"
#include "core/learn/catalogue.h"
#include "core/metrics/threshold_curve.h"
#include "core/table/words.h"
#include "tests/support/errors.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <thread>

namespace fraudlens::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::Pointwise;

PredictorPtr fitOnAll(const Recipe& recipe, const Dataset& data, const std::stop_token& stop = {}) {
    return recipe.fit({allRowsSplitter(data, 1), data.features, data.rows, 1, true, stop});
}

nlohmann::json storedForm(const Predictor& predictor) {
    Encodings encodings;
    nlohmann::json stored{{"predictor", predictor.save(encodings)}};
    stored["encodings"] = encodings.save();
    return nlohmann::json::parse(stored.dump());
}

PredictorPtr loadedFrom(const nlohmann::json& stored) {
    return PredictorReader{Encodings(stored.at("encodings"))}.load(stored.at("predictor"));
}

TEST(Catalogue, ListsTheModelsByGroup) {
    std::vector<std::string> ids;
    std::ranges::transform(catalogue(), std::back_inserter(ids), &RecipeSpec::id);
    EXPECT_THAT(ids, ElementsAre("auto", "boosting", "logistic", "rules", "cart", "knn", "bagging",
                                 "forest", "extra-trees", "xgboost", "svm", "isolation", "constant",
                                 "handmade", "handmade-flat", "handmade-weighted"));
    EXPECT_EQ(modelSpec("auto").group, "Recommended");
    EXPECT_EQ(modelSpec("handmade").group, "Baselines");
}

TEST(Catalogue, AnUnknownIdListsTheKnownOnes) {
    for (const std::string id : {"forrest", "rule", "column"}) {
        EXPECT_THAT(inputErrorOf([&] { return parseEntry(id); }),
                    AllOf(HasSubstr(id), HasSubstr("extra-trees")));
    }
}

/// What the learners' own suite asks of a model, asked of the recipes that wrap them.
class EveryRecipe : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static PredictorPtr fit(const Dataset& on, const std::stop_token& stop = {}) {
        return fitOnAll(*parseEntry(GetParam()).recipe(), on, stop);
    }

    [[nodiscard]] std::vector<double> scoresOf(const Predictor& predictor) const {
        return predictor.score(data->features, data->rows);
    }

    std::shared_ptr<const Dataset> data = datasetOf(
        GetParam().find("find=1") == std::string::npos ? plantedCsv(700) : hiddenPatternsCsv(1500));
};

TEST_P(EveryRecipe, GivesTheSameScoresOnAnyNumberOfThreads) {
    std::vector<std::vector<double>> results;
    for (const unsigned threads : {1, 8}) {
        withThreads(threads, [&] { results.push_back(scoresOf(*fit(*data))); });
    }
    EXPECT_EQ(results.front(), results.back());
    EXPECT_THAT(results.front(), Each(AllOf(Ge(0.0), Le(1.0))));
}

TEST_P(EveryRecipe, ScoresARowAloneAsAmongOthersAndItsReasonsAddUp) {
    const PredictorPtr fitted = fit(*data);
    const std::vector<double> together = scoresOf(*fitted);
    for (Row row = 0; row < together.size(); row += 50) {
        const FeatureRows one(data->features, {&row, 1});
        EXPECT_THAT(fitted->scoreRows(one, {}), ElementsAre(together[row]));
        const Reasons reasons = fitted->explain(one, {}).front();
        const double total =
            std::reduce(reasons.contributions.begin(), reasons.contributions.end(), reasons.base);
        EXPECT_NEAR(reasons.scale == ReasonScale::Score ? total : 1 / (1 + std::exp(-total)),
                    together[row], 1e-9);
    }
}

TEST_P(EveryRecipe, ScoresChangedColumnsAsItWouldAfresh) {
    const PredictorPtr fitted = fit(*data);
    std::vector<Row> shuffled = data->rows;
    Random(1).shuffle(shuffled);
    std::vector<FeatureChange> changes;
    for (const Feature& feature : data->features) {
        changes.push_back({takeRows(feature, shuffled)});
    }
    const ChangedScores scores = fitted->scoreChanged({data->features, data->rows}, changes, {});
    for (std::size_t change = 0; change < changes.size(); ++change) {
        std::vector<Feature> changed = data->features;
        changed[change] = changes[change].front();
        EXPECT_THAT(scores[change],
                    Pointwise(DoubleNear(1e-12), fitted->score(changed, data->rows)));
    }
}

TEST_P(EveryRecipe, SavesAndLoadsToIdenticalScores) {
    const PredictorPtr fitted = fit(*data);
    const nlohmann::json stored = storedForm(*fitted);
    EXPECT_EQ(scoresOf(*loadedFrom(stored)), scoresOf(*fitted));
    EXPECT_TRUE(storedForm(*loadedFrom(stored)) == stored);
    EXPECT_EQ(stored["encodings"].size(), parseEntry(GetParam()).byAmount ? 2U : 1U);
}

TEST_P(EveryRecipe, StopsFitting) {
    std::jthread source([] {});
    source.request_stop();
    EXPECT_THROW(std::ignore = fit(*data, source.get_stop_token()), Cancelled);
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryRecipe,
                         testing::Values("auto", "auto:exportable=1:balance=smote",
                                         "auto:exportable=1:by=amount",
                                         "logistic:balance=undersample:by=amount", "cart:top=2",
                                         "boosting:trees=30:find=1"),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::ranges::replace_if(
                                 name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
                             return name;
                         });

TEST(FoundFeatures, AreThoseThatHideThePatternAndHaveTheirOwnReasons) {
    const auto data = datasetOf(hiddenPatternsCsv(3000));
    const PredictorPtr fitted =
        fitOnAll(*parseEntry("boosting:trees=60:rate=0.2:find=1").recipe(), *data);
    std::vector<std::string> names;
    for (const FoundFeature& found : foundBy(*fitted)) {
        names.push_back(found.spec().name);
        // Its formula gives the same values, to the six digits of a written table.
        const Feature made = found.madeFrom(data->features);
        const Column written = valuesOf(scopeOf(*data), asNewColumn(*data, found).formula);
        for (Row row = 0; row < 200; ++row) {
            if (made.isCategory()) {
                ASSERT_EQ(lowerCase(written.text(row)), lowerCase(made.text(row)));
            } else if (!std::isnan(written.numbers[row])) {
                ASSERT_NEAR(written.numbers[row], made.numbers[row],
                            1e-5 * std::abs(made.numbers[row]));
            }
        }
    }
    using testing::AnyOf;
    using testing::Contains;
    EXPECT_THAT(names, Contains(HasSubstr("against its product's usual")));
    EXPECT_THAT(names, Contains(AnyOf("billed − paid", "paid − billed")));
    EXPECT_THAT(names, Contains(AnyOf("role & floor", "floor & role")));
    EXPECT_THAT(briefReasons(*fitted, data->features, firstRows(200), data->wording, {}),
                Contains(HasSubstr(" times this product's usual")));
}

TEST(FoundFeatures, LearnNothingFromRowsOutsideTheFit) {
    const std::string csv = hiddenPatternsCsv(2000);
    const std::vector<Row> rows = firstRows(1500);
    std::vector<nlohmann::json> stored;
    for (const auto& data : {datasetOf(csv), datasetOf(hiddenPatternsCsv(1500))}) {
        stored.push_back(
            storedForm(*parseEntry("boosting:trees=10:find=1")
                            .recipe()
                            ->fit({allRowsSplitter(*data, 1), data->features, rows, 1, true})));
    }
    EXPECT_EQ(stored[0]["predictor"]["kind"], "found");
    EXPECT_TRUE(stored[0] == stored[1]);
}

TEST(BestOf, KeepsTheFirstRecipeUnlessAnotherWinsClearly) {
    const auto data = datasetOf(plantedCsv(1500));
    const Splitter splitter = allRowsSplitter(*data, 1);
    const Fitting fitting{splitter, data->features, data->rows, 1};
    const InnerTrials trials(fitting);
    const RecipePtr constant = singleModel(learnerSpec("constant"));
    const RecipePtr logistic = singleModel(learnerSpec("logistic"));
    const BestRecipe best = bestOf(trials, std::array{constant, logistic});
    EXPECT_EQ(best.place, 1U);
    EXPECT_EQ(bestOf(trials, std::array{logistic, logistic, constant}).place, 0U);
    // Given scores stand for the first recipe, which would otherwise lose.
    EXPECT_EQ(bestOf(trials, std::array{constant, logistic}, best.scores).place, 0U);
}

TEST(PastChoice, IsMadeAfreshWhenEitherClassHasGrownByHalf) {
    const auto data = datasetOf(simulatedLog({.days = 30, .perDay = 10, .fraudShare = 0.2}));
    // One positive a day, and from day 21 on nine.
    std::vector<std::uint8_t> labels(300);
    for (std::size_t row = 0; row < labels.size(); ++row) {
        labels[row] = (row % 10 == 0) == (row < 200) ? 1 : 0;
    }
    const auto daysAtChoice = [&](std::size_t days) {
        return rowsAtLastChoice(*data, firstRows(10 * days), labels).size() / 10;
    };
    EXPECT_EQ(daysAtChoice(11), 8U);
    EXPECT_EQ(daysAtChoice(12), 12U);
    EXPECT_EQ(daysAtChoice(17), 12U);
    EXPECT_EQ(daysAtChoice(20), 18U);
    EXPECT_EQ(daysAtChoice(22), 21U);
}

TEST(Blend, SurvivesAwkwardTablesAndTheEndsOfItsSettings) {
    for (const char* csv : {"x,fraud\n1,0\n2,1\n", "x,fraud\n1,0\n1,1\n1,0\n1,1\n",
                            "x,fraud\n1e300,0\n-1e300,1\n1e-310,0\n3,1\n"}) {
        const auto data = datasetOf(csv, {.features = {"x"}});
        for (const char* entry : {"auto:work=1", "auto:work=1000:exportable=1"}) {
            EXPECT_THAT(
                fitOnAll(*parseEntry(entry).recipe(), *data)->score(data->features, data->rows),
                Each(AllOf(Ge(0.0), Le(1.0))))
                << csv;
        }
    }
}

TEST(Blend, WeighsAMemberByWhatItDoesOnRowsThatItDidNotSee) {
    const auto data = datasetOf(simulatedLog(), {.features = {"signal"}});
    // On its own training rows a full tree makes no mistake, and would take all the weight.
    const RecipePtr recipe = blend({{"cart", singleModel(learnerSpec("cart"))},
                                    {"constant", singleModel(learnerSpec("constant"))},
                                    {"logistic", singleModel(learnerSpec("logistic"))}},
                                   4);
    const PredictorPtr fitted = fitOnAll(*recipe, *data);
    EXPECT_EQ(fitted->members().front().id, "logistic");
    EXPECT_GT(fitted->members().front().weight, 0.75);
}

TEST(Blend, TakesTheTrialOfABoostingThatStoppedEarly) {
    const auto data = datasetOf(plantedCsv(3000));
    const Splitter splitter = allRowsSplitter(*data, 1);
    const Fitting fitting = withEncoding({splitter, data->features, data->rows, 1}, true);
    const PredictorPtr fitted = singleModel(learnerSpec("boosting"))->fit(fitting);
    const PredictorPtr trial = fitted->trial();
    ASSERT_NE(trial, nullptr);
    const std::vector<Row> held = fitting.encoded->view.innerSplits(1).at(0).test;
    const auto precisionOf = [&](const Predictor& one) {
        return curveOf(one.scoreRows(fitting.heldOut(held), {}), held, data->labels)
            .areas()
            .averagePrecision;
    };
    // Only the whole fit has seen these rows.
    EXPECT_LT(precisionOf(*trial), precisionOf(*fitted));
    EXPECT_GT(precisionOf(*trial), 3.0 * data->positives / data->rows.size());

    EXPECT_EQ(singleModel(learnerSpec("boosting"), {{"trees", 20}})->fit(fitting)->trial(),
              nullptr);
    EXPECT_EQ(loadedFrom(storedForm(*fitted))->trial(), nullptr);
}

TEST(Blend, SaysWhetherItHoldsForests) {
    const auto data = datasetOf(plantedCsv(600));
    EXPECT_TRUE(holdsForests(*fitOnAll(*parseEntry("auto:find=0").recipe(), *data)));
    EXPECT_FALSE(holdsForests(*fitOnAll(*parseEntry("auto:find=0:exportable=1").recipe(), *data)));
}

TEST(Blend, RefusesDamagedDataOrStillScoresSoundly) {
    using nlohmann::json;
    const auto data = datasetOf(plantedCsv(300));
    const RecipePtr recipe = blend({{"cart", singleModel(learnerSpec("cart"), {{"depth", 1}})},
                                    {"logistic", singleModel(learnerSpec("logistic"))}},
                                   1);
    const json sound = storedForm(*fitOnAll(*recipe, *data));
    const std::vector<json> strangers{
        nullptr, -1, 0U, 1U, 3U, 1e308, true, "x", json::array(), json::object()};
    Random random(6);
    int refused = 0;
    for (int attempt = 0; attempt < 300; ++attempt) {
        json damaged = sound;
        json* part = &damaged["predictor"];
        while (part->is_structured() && !part->empty() && random.below(8) != 0) {
            part = &*std::next(part->begin(), static_cast<long>(random.below(part->size())));
        }
        *part = strangers[random.below(strangers.size())];
        PredictorPtr loaded;
        try {
            loaded = loadedFrom(damaged);
        } catch (const std::exception&) {
            ++refused;
            continue;
        }
        EXPECT_THAT(loaded->score(data->features, data->rows), Each(AllOf(Ge(0.0), Le(1.0))));
    }
    EXPECT_GT(refused, 100);
}

TEST(GivenScores, AreRecipesThatRefuseWhateverNeedsAModel) {
    const auto data = datasetOf("risk,fraud\n0.2,0\n0.9,1\n0.4,0\n");
    const PredictorPtr rule = fitOnAll(*ruleEntry("risk > 0.3").recipe(), *data);
    const PredictorPtr column = fitOnAll(*parseEntry("column=risk").recipe(), *data);
    EXPECT_THAT(rule->score(data->features, data->rows), ElementsAre(0, 1, 1));
    EXPECT_THAT(column->score(data->features, std::array<Row, 1>{2}), ElementsAre(0.4));
    EXPECT_THAT(inputErrorOf([&] { return rule->features(); }),
                HasSubstr("A rule cannot be fitted"));
    EXPECT_THAT(inputErrorOf([&] { return storedForm(*column); }),
                HasSubstr("risk come from another tool"));
}

} // namespace
} // namespace fraudlens::test

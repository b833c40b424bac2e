#include "core/fitting/catalogue.h"
#include "core/fitting/encode.h"
#include "core/io/batch_reader.h"
#include "core/io/read_table.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"
#include "core/scoring/typed_row.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Scoring : public testing::Test {
protected:
    /// The scored file's text, from a model that has been saved and loaded.
    std::string scored(const TrainedModel& model, std::string_view csv) {
        saveModel({folder / "m.flmodel"}, model);
        summary = writeScoredFile(loadModel(folder / "m.flmodel"), {folder.write("new.csv", csv)},
                                  {folder / "out.csv"});
        return readBytes(folder / "out.csv");
    }

    static TrainedModel cartOn(std::string_view csv, double threshold = 0.5) {
        return train(allRowsSplitter(*datasetOf(csv), 1), parseEntry("cart"), {threshold});
    }

    TempFolder folder;
    ScoreSummary summary;
    TrainedModel byAge =
        cartOn("amount,age,fraud\n5.5,20.5,1\n7.5,30.5,1\n6.5,60.5,0\n5.5,70.5,0\n8.5,65.5,0\n");
};

TEST_F(Scoring, EveryModelSavesAndLoadsToIdenticalScores) {
    const auto data = datasetOf(plantedCsv(600));
    for (const RecipeSpec& spec : catalogue()) {
        const TrainedModel model = train(allRowsSplitter(*data, 1), parseEntry(spec.id), {0.5});
        const TrainedModel loaded = unpackModel(packModel(model), "m");
        EXPECT_EQ(
            loaded.fitted->score(makeFeatures(loaded.plan, loaded.fitted->features(), data->table),
                                 data->rows),
            model.fitted->score(data->features, data->rows))
            << spec.id;
        EXPECT_EQ(savingNotice(loaded).empty(), spec.id != "knn");
    }
}

TEST_F(Scoring, FreeTextServesByItsMeasuresWhereThereIsNothingElse) {
    std::string csv = "message,note,ticket,spam\n";
    for (int row = 0; row < 200; ++row) {
        const bool spam = row % 5 == 0;
        csv += fmt::format("{} {},{},T{},{:d}\n", spam ? "WIN NOW at" : "see you at", 100 + row,
                           spam ? fmt::format("seen on day {}", row) : "", row, spam);
    }
    std::vector<std::string> names;
    const TrainedModel model = cartOn(csv);
    std::ranges::transform(model.fitted->features(), std::back_inserter(names), &FeatureSpec::name);
    EXPECT_THAT(names, testing::ElementsAre("message (length)", "message (share of digits)",
                                            "message (share of capitals)"));
    EXPECT_EQ(scored(model, "message\nCALL US on 555\ncall us on 555\n"),
              "message,score,alert\nCALL US on 555,1,1\ncall us on 555,0,0\n");
}

TEST_F(Scoring, SpareFeaturesStayOutBesideOthers) {
    std::string csv = "email,x,fraud\n";
    for (int row = 0; row < 200; ++row) {
        csv += fmt::format("u{}@host{}.org,{}.5,{:d}\n", row, row % 3, row * 7 % 31, row % 5 == 0);
    }
    EXPECT_EQ(datasetOf(csv)->features.back().spec.name, "email (domain)");
    EXPECT_EQ(cartOn(csv).fitted->features().size(), 1U);
}

TEST_F(Scoring, ColumnsMatchByName) {
    EXPECT_EQ(scored(byAge, "age,amount\n25,6\n66,6\n"),
              "age,amount,score,alert\n25,6,1,1\n66,6,0,0\n");
    EXPECT_THAT(inputErrorOf([&] { return scored(byAge, "amount,size\n6,1\n"); }),
                HasSubstr("age"));
    EXPECT_THAT(inputErrorOf([&] { return scored(byAge, "a,b\n6,1\n"); }),
                HasSubstr("amount and age"));
}

TEST_F(Scoring, CellsStayAsTypedApartFromFormulas) {
    EXPECT_EQ(scored(byAge, "<b>x</b>,age,amount\n=1+1,025.0,-5.2\n\"a,b\",66,\n"),
              "<b>x</b>,age,amount,score,alert\n'=1+1,025.0,-5.2,1,1\n\"a,b\",66,,0,0\n");
}

TEST_F(Scoring, AnEarlierScoreColumnStepsAside) {
    EXPECT_EQ(scored(byAge, "age,amount,score\n25,6,7\n"),
              "age,amount,earlier_score,score,alert\n25,6,7,1,1\n");
    EXPECT_THAT(summary.warnings, testing::Contains(HasSubstr("earlier_score")));
}

TEST_F(Scoring, TheFileKeepsItsDialect) {
    const TrainedModel constant =
        train(allRowsSplitter(*datasetOf("age,fraud\n1.5,0\n2.5,1\n3.5,0\n"), 1),
              parseEntry("constant"), {0.9});
    EXPECT_EQ(scored(constant, "age;note\n2,5;a,b\n"), "age;note;score;alert\n2,5;a,b;0,5;0\n");
}

TEST_F(Scoring, AScoreOnTheThresholdIsAnAlert) {
    byAge.policy.threshold = 1;
    EXPECT_THAT(scored(byAge, "age,amount\n25,6\n"), testing::EndsWith(",1,1\n"));
    byAge.policy.threshold = 0.99996;
    EXPECT_EQ(unpackModel(packModel(byAge), "m").policy.threshold, 0.99996);
    byAge.policy.threshold = noAlertsThreshold;
    EXPECT_THAT(scored(byAge, "age,amount\n25,6\n"), testing::EndsWith(",1,0\n"));
}

TEST_F(Scoring, CloseValuesStayApart) {
    EXPECT_EQ(scored(cartOn("x,fraud\n1700000000,0\n1700000000,0\n1700000030,1\n"),
                     "x\n1700000000\n1700000030\n"),
              "x,score,alert\n1700000000,0,0\n1700000030,1,1\n");
}

TEST_F(Scoring, UnseenCategoriesAreCountedAndNoRowDependsOnAnother) {
    const TrainedModel model =
        train(allRowsSplitter(*datasetOf(plantedCsv(800)), 1), parseEntry("logistic"), {0.5});
    const std::string first = "noise1,risk,noise2,channel,shop,amount\n0.1,2,,pigeon,new,5\n";
    const std::string alone = scored(model, first);
    EXPECT_THAT(summary.unseen,
                testing::ElementsAre(std::pair("channel", 1), std::pair("shop", 1)));
    EXPECT_THAT(scored(model, first + "9,9,9,web,s1,1e9\n9,,9,till,s2,7\n"),
                testing::StartsWith(alone));
    EXPECT_THAT(alone, testing::Not(HasSubstr("nan")));
}

TEST_F(Scoring, ACategoryInAnotherLetterCaseIsTheSameCategory) {
    const TrainedModel model = cartOn("kind,fraud\nweb,1\nWeb,1\nweb,1\ntill,0\ntill,0\nphone,0\n");
    EXPECT_THAT(model.profiles[0].levels, testing::ElementsAre("web", "till", "phone"));
    EXPECT_EQ(scored(model, "kind\nWEB\nTILL\n"), "kind,score,alert\nWEB,1,1\nTILL,0,0\n");
    EXPECT_THAT(summary.unseen, testing::IsEmpty());
}

TEST_F(Scoring, DriftAndAStrangeAlertRateArePointedOut) {
    const Comparison comparison = comparisonOf(datasetOf(plantedCsv(3000)), {"forest:trees=20"});
    const TrainedModel model = train(comparison, comparison.standings[0], std::nullopt);
    EXPECT_EQ(model.policy.threshold, comparison.standings[0].tuning->choice.point.threshold)
        << "from out-of-fold scores";
    EXPECT_TRUE(model.promise->checked);

    scored(model, plantedCsv(2000, 2));
    EXPECT_THAT(summary.warnings, testing::IsEmpty());
    EXPECT_NEAR(summary.counts->f1(), model.promise->counts.f1(), 0.08);

    std::string shifted = "noise1,risk,noise2,channel,shop,amount\n";
    for (int row = 0; row < 300; ++row) {
        shifted += fmt::format("0.5,{},0.5,web,s{},{}\n", 2 + row % 3, row % 40, row * 2 / 3);
    }
    scored(model, shifted);
    EXPECT_THAT(summary.moved, testing::AllOf(testing::Contains("risk"),
                                              testing::Not(testing::Contains("amount"))));
    EXPECT_THAT(summary.warnings, testing::Contains(HasSubstr("far from the")));
    EXPECT_FALSE(summary.counts);
}

TEST_F(Scoring, TheTrainingFileIsRecognised) {
    const auto path = folder.write("train.csv", plantedCsv(300));
    const TrainedModel model = cartOn(plantedCsv(300));
    EXPECT_THAT(scoreTable(model, {path}).summary.warnings,
                testing::Contains(HasSubstr("these very rows")));
    scored(model, plantedCsv(300));
    EXPECT_THAT(summary.warnings, testing::Contains(HasSubstr("these very rows")));
}

TEST_F(Scoring, NoOutputReplacesItsInput) {
    const auto path = folder.write("new.csv", "age,amount\n25,6\n");
    EXPECT_THAT(inputErrorOf([&] { return writeScoredFile(byAge, {path}, {path}); }),
                HasSubstr("an input"));
    EXPECT_EQ(readBytes(path), "age,amount\n25,6\n");
}

TEST_F(Scoring, AFormulaMeansTheSameWhateverALaterFileHolds) {
    const Dataset data = makeDataset(
        readTableText("a.csv",
                      "method,card,fraud\ncard,x,1\ncard,y,1\ncash,x,0\ncash,y,0\nbank,x,0\n"),
        {.features = {"by card"}, .newColumns = {{"by card", "method = card"}}});
    const TrainedModel model = train(allRowsSplitter(data, 1), parseEntry("cart"), {0.5});
    EXPECT_EQ(scored(model, "method,card\ncash,cash\n"),
              "method,card,score,alert\ncash,cash,0,0\n");
    EXPECT_EQ(scoreCells(loadModel(folder / "m.flmodel"), std::array<std::string, 1>{"Card"}).score,
              1);
}

TEST_F(Scoring, OneRowIsTypedOrPasted) {
    EXPECT_EQ(scoreCells(byAge, cellsOfText(byAge, "6,25\n", {})).score, 1);
    EXPECT_EQ(scoreCells(byAge, cellsOfText(byAge, "id;age;amount\r\n9;66;6\r\n", {})).score, 0);
    EXPECT_THAT(inputErrorOf([&] { return cellsOfText(byAge, "1,2,3", {}); }),
                HasSubstr("takes 2"));
    EXPECT_THAT(
        inputErrorOf([&] { return scoreCells(byAge, std::array<std::string, 2>{"6", "old"}); }),
        HasSubstr("age"));
}

} // namespace
} // namespace fraudlens::test

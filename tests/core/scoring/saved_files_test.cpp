#include "core/base/random.h"
#include "core/fitting/catalogue.h"
#include "core/io/read_table.h"
#include "core/present/score_words.h"
#include "core/review/case_book.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"
#include "core/scoring/stored_sentences.h"
#include "core/splits/plan_words.h"
#include "core/thresholds/goal_words.h"
#include "core/workflow/open_data.h"
#include "core/workflow/project_file.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <regex>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class SavedFiles : public testing::Test {
protected:
    SavedFiles() {
        project.source = {
            folder.write("data.csv", plantedCsv(400)), {.separator = ','}, {.ignore = {"noise1"}}};
        const OpenData open = assignRoles(readSource(project.source), project.source);
        project.setup = {.validation = {.protocol = Protocol::HoldOut, .seed = 7},
                         .entries = {{parseEntry("cart"), true}, {parseEntry("knn:k=3"), false}},
                         .aim = {parseGoal("savings"), 2.5, 0.01},
                         .rankBy = RankBy::Goal,
                         .selected = "cart",
                         .policy = Policy{0.99996}};
        comparison = comparisonOf(open.data, {"cart"}, project.setup.validation, project.setup.aim);
        project.results = {
            open.data, comparison.plan, project.setup.validation, {comparison.standings[0].result}};
        saveProject(folder / "p.fraudlens", project);
    }

    TempFolder folder;
    Project project;
    Comparison comparison;
};

TEST_F(SavedFiles, AProjectReopensWholeWithoutRunning) {
    const Project loaded = loadProject(folder / "p.fraudlens");
    EXPECT_EQ(loaded.source, project.source);
    EXPECT_EQ(loaded.setup, project.setup);
    const Results& results = *loaded.results;
    EXPECT_TRUE(sameData(*results.data, *project.results->data));
    const Standing again =
        compare(results.data, results.plan, results.models, loaded.setup.aim).standings[0];
    const Standing& before = comparison.standings[0];
    EXPECT_EQ(again.areas.averagePrecision.folds, before.areas.averagePrecision.folds);
    EXPECT_EQ(again.tuning->checked->counts.savings({2.5}),
              before.tuning->checked->counts.savings({2.5}));
    EXPECT_EQ(again.result.seconds(), before.result.seconds());
}

TEST_F(SavedFiles, ChangedDataIsNoticed) {
    std::string csv = plantedCsv(400);
    csv[csv.find('.') + 1] ^= 1;
    folder.write("data.csv", csv);
    const Project loaded = loadProject(folder / "p.fraudlens");
    EXPECT_FALSE(sameData(*loaded.results->data,
                          *assignRoles(readSource(loaded.source), loaded.source).data));
}

TEST_F(SavedFiles, AProjectMovesWithItsData) {
    const TempFolder elsewhere;
    std::filesystem::copy(folder.path(), elsewhere.path());
    EXPECT_TRUE(
        equivalent(loadProject(elsewhere / "p.fraudlens").source.path, elsewhere / "data.csv"));
    EXPECT_THAT(inputErrorOf([&] { saveProject(project.source.path, project); }),
                HasSubstr("an input"));
}

TEST_F(SavedFiles, ANewerOrOtherFileIsRefused) {
    Package package = packProject(project, folder.path());
    EXPECT_THAT(inputErrorOf([&] { return unpackModel(package, "p"); }),
                HasSubstr("another kind of file"));
    nlohmann::json document = nlohmann::json::parse(package.document);
    document["version"] = 99;
    package.document = document.dump();
    EXPECT_THAT(inputErrorOf([&] { return unpackProject(package, "p", {}); }),
                HasSubstr("newer FraudLens"));
    EXPECT_THAT(inputErrorOf([&] { return loadModel(project.source.path); }),
                HasSubstr("no FraudLens model"));
}

TEST_F(SavedFiles, DamageIsRefusedOrChangesNothing) {
    const std::string whole = readBytes(folder / "p.fraudlens");
    const Package sound = readPackage(folder / "p.fraudlens", "project");
    Random random(1);
    for (int trial = 0; trial < 150; ++trial) {
        const auto cut = folder.write("cut.fraudlens", whole.substr(0, random.below(whole.size())));
        EXPECT_THAT(inputErrorOf([&] { return loadProject(cut); }),
                    HasSubstr("cut.fraudlens is cut off"));
        std::string flipped = whole;
        flipped[random.below(whole.size())] ^= 4;
        const auto path = folder.write("bad.fraudlens", flipped);
        if (inputErrorOf([&] { return loadProject(path); }) == "no error") {
            EXPECT_EQ(readPackage(path, "project").document, sound.document);
            EXPECT_EQ(readPackage(path, "project").arrays, sound.arrays);
        }
    }
}

// The files under tests/formats were saved by released versions and must never be rewritten.
TEST(FormatVersion1, EveryModelStillGivesItsScores) {
    const auto folder = sourcePath("tests/formats/1");
    const Table expected = readTable(folder / "scores.csv");
    ASSERT_EQ(expected.columns.size(), 14U);
    for (const Column& column : expected.columns) {
        const TrainedModel model = loadModel(folder / (column.name + ".flmodel"));
        const RowList scored =
            arrange(scoreTable(model, {folder / "simulated.csv"}).ranked, "", {});
        EXPECT_THAT(std::span(scored.scores).first(expected.rowCount),
                    testing::Pointwise(testing::DoubleNear(1e-12), column.numbers))
            << column.name;
        ASSERT_TRUE(model.promise);
        EXPECT_EQ(model.promise->recall->high, model.promise->counts.recallInterval()->high);
    }
}

TEST(FormatVersion1, TheProjectStillOpensWhole) {
    const Project project = loadProject(sourcePath("tests/formats/1/project.fraudlens"));
    EXPECT_TRUE(sameData(*project.results->data,
                         *assignRoles(readSource(project.source), project.source).data));
    EXPECT_EQ(project.setup.aim, (Aim{parseGoal("savings"), 2.5}));
    EXPECT_EQ(project.setup.selected, "forest:trees=5");
    ASSERT_EQ(project.results->models.size(), 2U);
    EXPECT_TRUE(std::ranges::all_of(project.results->models, &ModelResult::complete));
    EXPECT_EQ(project.results->plan->reportedCount, 6U);
}

TEST(FormatVersion2, EveryModelStillGivesItsScoresFromItsHistory) {
    const auto folder = sourcePath("tests/formats/2");
    const Table expected = readTable(folder / "scores.csv");
    ASSERT_EQ(expected.columns.size(), 3U);
    for (const Column& column : expected.columns) {
        const TrainedModel model = loadModel(folder / (column.name + ".flmodel"));
        EXPECT_TRUE(model.history);
        const RowList scored =
            arrange(scoreTable(model, {folder / "simulated.csv"}).ranked, "", {});
        EXPECT_THAT(std::span(scored.scores).last(expected.rowCount),
                    testing::Pointwise(testing::DoubleNear(1e-12), column.numbers))
            << column.name;
    }
}

TEST(FormatVersion2, TheProjectStillOpensWhole) {
    const Project project = loadProject(sourcePath("tests/formats/2/project.fraudlens"));
    EXPECT_TRUE(sameData(*project.results->data,
                         *assignRoles(readSource(project.source), project.source).data));
    ASSERT_EQ(project.results->models.size(), 4U);
    EXPECT_TRUE(std::ranges::all_of(project.results->models, &ModelResult::complete));
    EXPECT_EQ(project.results->models.back().entry,
              ruleEntry("amount > 220 or card_count_1h >= 3"));
}

TEST(FormatVersion2, WhatItHeldInWordsIsSaidAsBefore) {
    const TrainedModel model = loadModel(sourcePath("tests/formats/2/auto.flmodel"));
    const std::string windows =
        "3 windows by time, testing 2024-04-15 to 2024-05-26 (train up to 42, gap 7, test 14 days)";
    EXPECT_EQ(planPhrase(model.promise->validation, model.wording), windows);
    EXPECT_THAT(modelSentence(model), testing::AllOf(HasSubstr("% boosting with small trees"),
                                                     HasSubstr(", 2024-04-15 to 2024-05-26."),
                                                     HasSubstr("Its goal is the best F1")));

    const Project project = loadProject(sourcePath("tests/formats/2/project.fraudlens"));
    EXPECT_EQ(planPhrase(project.results->plan->summary, {}), windows);
    EXPECT_THAT(protocolSentence(project.results->plan->reason),
                testing::StartsWith("The rows span 84 days, so each"));
}

TEST(FormatVersion3, TheModelAndItsBookStillDecideAsTheyDid) {
    const auto samples = sourcePath("tests/formats/3");
    const Table expected = readTable(samples / "scores.csv");
    const TrainedModel model = loadModel(samples / "policy.flmodel");
    const ScoredTable scored = scoreTable(model, {sourcePath("tests/formats/2/simulated.csv")});
    const std::vector<double> scores = scored.scoresInFileOrder();
    ASSERT_EQ(scores.size(), expected.rowCount);
    for (Row row = 0; row < scores.size(); ++row) {
        ASSERT_NEAR(scores[row], expected.columns[0].numbers[row], 1e-12);
        ASSERT_EQ(nameOf(scored.ready.decide(row, scores[row])), expected.columns[1].text(row));
    }

    const TempFolder folder;
    std::filesystem::copy(samples / "cases.flbook", folder / "cases.flbook");
    CaseBook book(folder / "cases.flbook", CaseBook::IfAbsent::Refuse);
    EXPECT_EQ(book.summary().payments, 300U);
    EXPECT_FALSE(book.cases().empty());
}

TEST(FormatVersion3, TheProjectStillOpensWhole) {
    const Project project = loadProject(sourcePath("tests/formats/3/project.fraudlens"));
    EXPECT_EQ(project.setup.aim.rules.size(), 3U);
    EXPECT_TRUE(project.setup.aim.blockGoal);
    ASSERT_FALSE(project.results->models.empty());
    EXPECT_TRUE(std::ranges::all_of(project.results->models, &ModelResult::complete));
}

TEST(StoredSentences, GiveBackTheirValues) {
    const Wording words{"fraud", "frauds", "legitimate", "cards"};
    for (const char* sentence :
         {"stratified 10-fold cross-validation × 3, cards kept whole", "4 given folds",
          "one stratified hold-out of 33.5%, copies dealt separately",
          "12 windows by time, testing day 35 to day 1118.5 (train 28, gap 0.5, test 7 days), "
          "passing "
          "over 2 with no frauds, known cards dropped, leaving out 1,200 rows without a time"}) {
        EXPECT_EQ(planPhrase(planInSentence(sentence), words), sentence);
    }
    EXPECT_EQ(planPhrase(
                  planInSentence("2 windows by time from 2018-07-25 (train 7, gap 7, test 7 days)"),
                  words),
              "2 windows by time, testing 2018-08-08 to 2018-08-21 (train 7, gap 7, test 7 days)");
    for (const char* text : {"max-f1", "precision:0.995", "recall:0.8", "alerts:1",
                             "alerts-per-day:1500", "groups-per-day:2.5", "savings"}) {
        EXPECT_EQ(goalInSentence(goalPhrase(parseGoal(text), words) +
                                 ", which did not hold when checked"),
                  text);
    }
    const std::string reason =
        "The rows span 2 days; validation by time needs four weeks. The rows fill only 4 folds.";
    EXPECT_EQ(protocolSentence(reasonInSentence(reason)), reason);
}

TEST(NewestFormat, HoldsNoSentence) {
    const auto data = datasetOf(simulatedLog({.perDay = 30}));
    const Comparison comparison = comparisonOf(data, {"rules", "auto:exportable=1:by=amount"}, {},
                                               {parseGoal("alerts-per-day:2")});
    std::vector packages{
        packProject({.results = Results{data, comparison.plan, {}, comparison.results()}}, {})};
    for (const Standing& standing : comparison.standings) {
        packages.push_back(packModel(train(comparison, standing, {})));
    }
    for (const Package& package : packages) {
        // No name in this table has a space, but for a feature's own "time (hour)".
        EXPECT_FALSE(std::regex_search(package.document, std::regex(" [^(]")))
            << package.document.substr(0, 2000);
    }
}

TEST(FormatVersion1, TheCaseBookKeepsItsVerdict) {
    const TempFolder folder;
    std::filesystem::copy(sourcePath("tests/formats/2/cases.flbook"), folder / "cases.flbook");
    CaseBook book(folder / "cases.flbook", CaseBook::IfAbsent::Refuse);
    ASSERT_FALSE(book.cases().empty());
    EXPECT_EQ(book.cases().front().verdict, CaseVerdict::Fraud);
    EXPECT_EQ(book.summary().payments, 8U);
    EXPECT_FALSE(book.details(book.cases().front()).timeline.events.empty());
}

TEST(FormatVersion1, TheCaseBookKeepsEveryCaseAndNoteWhenItGetsAModel) {
    const TempFolder folder;
    std::filesystem::copy(sourcePath("tests/formats/2/cases.flbook"), folder / "cases.flbook");
    std::map<std::int64_t, std::string> before;
    {
        review::Database old(folder / "cases.flbook", false);
        old.run("UPDATE cases SET note = 'rang ' || id WHERE id > 3");
        old.run("SELECT id, day || card || note FROM cases", {},
                [&](const auto& record) { before[record.whole(0)] = record.text(1); });
    }
    CaseBook book(folder / "cases.flbook", CaseBook::IfAbsent::Refuse);
    const TrainedModel model = loadModel(sourcePath("tests/formats/2/boosting.flmodel"));
    book.add({.files = {sourcePath("tests/formats/2/simulated.csv")}, .model = &model});
    EXPECT_EQ(book.summary().payments,
              readTable(sourcePath("tests/formats/2/simulated.csv")).rowCount);
    std::map<std::int64_t, std::string> after;
    for (const Case& one : book.cases()) {
        if (before.contains(one.id)) {
            after[one.id] = one.day + one.card + one.note;
        }
    }
    EXPECT_EQ(after, before);
}

} // namespace
} // namespace fraudlens::test

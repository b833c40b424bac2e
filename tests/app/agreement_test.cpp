#include "core/json/commands.h"
#include "core/present/result_files.h"
#include "core/workflow/command_line.h"
#include "core/workflow/project_file.h"
#include "core/workflow/uses.h"
#include "tests/app/command_line.h"
#include "tests/support/logs.h"

#include <regex>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using Agreement = CommandLine;

std::string withoutSeconds(const std::string& figures) {
    return std::regex_replace(figures, std::regex("(^|\n)((?:[^,\n]*,){8})[^,\n]*"), "$1$2");
}

TEST_F(Agreement, AProjectAndItsCopiedCommandGiveTheSameFigures) {
    const DataChoices source{folder.write("log.csv", simulatedLog({.days = 70, .unripeDays = 7}))};
    const std::vector<Entry> entries =
        entriesOf({"logistic", "cart", "forest:trees=5:balance=weights", "column=signal"});
    const auto listed = catalogueWith(entries);
    const Aim budget{parseGoal("alerts-per-day:4"), 2};
    for (const fraudlens::Setup& setup :
         {fraudlens::Setup{{}, listed},
          {{}, listed, budget, RankBy::Goal},
          {foldsOf(3), listed, budget, RankBy::AveragePrecision},
          {{.protocol = Protocol::ByTime, .days = WindowDays{14, 0, 7}, .windows = 3},
           listed,
           budget,
           RankBy::Goal,
           "cart",
           Policy{0.25}}}) {
        const OpenData open = assignRoles(readSource(source), source, entries);
        const Comparison made = runComparison(open, setup, entries);
        saveProject(
            folder / "p.fraudlens",
            {source, setup, Results{made.data, made.plan, setup.validation, made.results()}});
        const Project project = loadProject(folder / "p.fraudlens");
        const Results& results = *project.results;
        const Comparison shown =
            compare(results.data, results.plan, results.models, project.setup.aim);
        writeFigures({folder / "project.csv"}, shown, project.setup);

        ASSERT_EQ(shell(commandLine(project.source, project.setup, *open.data) +
                        " --figures command.csv --json"),
                  0)
            << err;
        EXPECT_EQ(withoutSeconds(readBytes(folder / "command.csv")),
                  withoutSeconds(readBytes(folder / "project.csv")));
        const json printed = json::parse(out);
        const json stored =
            json::parse(evaluateJson(open, setup, {shown.results(), shown}, {.thresholds = true}));
        EXPECT_EQ(printed["recommended"], stored["recommended"]);
        EXPECT_EQ(printed["models"], stored["models"]);
    }
}

TEST_F(Agreement, EveryCommandStatesWhatItGuessedAndLeftOut) {
    std::string csv = "row_id,x,verdict,outcome\n";
    for (int row = 0; row < 200; ++row) {
        csv += fmt::format("{},{}.5,{},{:d}\n", row, row * 37 % 101 + (row % 5 == 0 ? 60 : 0),
                           row % 5 == 0 ? "blocked" : "fine", row % 5 == 0);
    }
    folder.write("t.csv", csv);
    for (const char* command :
         {"evaluate t.csv --models logistic", "train t.csv --model logistic --out m",
          "report t.csv --models logistic --out r.html"}) {
        ASSERT_EQ(shell(fmt::format("fraudlens {}", command)), 0) << err;
        EXPECT_THAT(out, testing::AllOf(HasSubstr("label was guessed: outcome = 1"),
                                        HasSubstr("verdict is left out"),
                                        HasSubstr("row_id is left out")));
        EXPECT_THAT(findingIn(run(command), "leak"), HasSubstr("verdict"));
    }
}

TEST_F(Agreement, AScoredFileKeepsItsOwnLabel) {
    std::string csv = plantedCsv(900);
    folder.write("weak.csv", csv.replace(csv.find("fraud"), 5, "has_cbk"));
    run("train weak.csv --model logistic --out m.flmodel");
    const json scored = run("score m.flmodel weak.csv --out scored.csv");
    const json judged =
        run("threshold scored.csv --score score --at " + scored["threshold"].dump());
    EXPECT_EQ(judged["tp"], scored["results"]["tp"]);
    EXPECT_EQ(judged["fp"], scored["results"]["fp"]);
    EXPECT_THAT(run("describe scored.csv")["features"], testing::Not(testing::Contains("alert")));
    ASSERT_EQ(shell("cut -d, -f1-6,8- scored.csv > bare.csv"), 0);
    EXPECT_THAT(refusal("threshold bare.csv --score score"), HasSubstr("--label"));
}

TEST_F(Agreement, AnOrdinaryColumnStaysAFeatureWhenItIsComparedAndAScoreDoesNot) {
    const auto logisticBeside = [&](const std::string& others) {
        return run("evaluate data.csv --holdout 0.25 --models logistic" + others);
    };
    const json alone = logisticBeside("")["models"][0];
    const json amount = logisticBeside(",column=amount");
    EXPECT_EQ(amount["models"][0], alone);
    EXPECT_THAT(findingIn(amount, "score"), HasSubstr("stays a feature"));
    const json risk = logisticBeside(",column=risk");
    EXPECT_NE(risk["models"][0], alone);
    EXPECT_THAT(findingIn(risk, "score"), HasSubstr("left out"));
    EXPECT_EQ(logisticBeside(",column=risk --keep risk")["models"][0], alone);
}

TEST_F(Agreement, BalancingShowsInTheIdsAndSuitsTheUsualModels) {
    EXPECT_EQ(run("evaluate data.csv --models cart --balance smote --choose cart --holdout 0.25")
                  ["models"][0]["id"],
              "cart:balance=smote");
    std::string ulb = "Time";
    for (int column = 1; column <= 28; ++column) {
        ulb += fmt::format(",V{}", column);
    }
    ulb += ",Amount,Class\n";
    for (int cell = 0; cell < 200 * 30; ++cell) {
        ulb += fmt::format("{}.5,{}", cell * 7919 % 1009,
                           cell % 30 < 29     ? ""
                           : cell % 300 == 29 ? "1\n"
                                              : "0\n");
    }
    folder.write("ulb.csv", ulb);
    ASSERT_EQ(shell("fraudlens evaluate ulb.csv --balance weights --holdout 0.25"), 0) << err;
    EXPECT_THAT(out,
                testing::AllOf(HasSubstr("(weights)"), HasSubstr("cannot use this balancing")));
    EXPECT_THAT(refusal("evaluate data.csv --models knn --balance weights"),
                HasSubstr("cannot use"));
}

TEST_F(Agreement, FiguresAreExportedAtTheStatedThreshold) {
    const json at =
        run("evaluate data.csv --models column=risk --at 1.5 --figures f.csv")["models"][0]
                                                                              ["threshold"];
    EXPECT_THAT(readBytes(folder / "f.csv"),
                testing::EndsWith(fmt::format(",,,1.5,{},{},{},{},,0,0\n", at["tp"].dump(),
                                              at["fp"].dump(), at["fn"].dump(), at["tn"].dump())));
}

} // namespace
} // namespace fraudlens::test

#include "core/base/format.h"
#include "core/scoring/model_file.h"
#include "tests/app/command_line.h"
#include "tests/support/logs.h"

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class PolicyCommands : public CommandLine {
protected:
    PolicyCommands() {
        folder.write("log.csv", simulatedLog({.days = 70}));
        folder.write("next.csv", simulatedLog({.days = 7, .firstDay = 70, .seed = 2}));
        const Table next = readTable(folder / "next.csv");
        stolen = next.columns[next.require("card")].text(0);
        folder.write("stolen.csv", "card\n" + stolen + "\n");
    }

    [[nodiscard]] std::vector<std::string> textsIn(std::string_view file,
                                                   std::string_view name) const {
        const Table table = readTable(folder / file);
        std::vector<std::string> texts;
        for (Row row = 0; row < table.rowCount; ++row) {
            texts.push_back(table.columns[table.require(name)].text(row));
        }
        return texts;
    }

    /// Notices, such as one about a model with no guard, are no failure.
    json train(const std::string& options) {
        EXPECT_EQ(shell("fraudlens train log.csv --out m.flmodel --json " + options), 0) << err;
        return json::parse(out);
    }

    std::string stolen;
    std::string policy = " --goal alerts-per-day:8 --block-goal precision:0.5 --review-cost 2 "
                         "--block-cost 9 --allow-if 'amount < 3' "
                         "--block-if 'card in file(\"stolen.csv\")' --named Stolen --review-if "
                         "'card_count_1d >= 4' ";
};

TEST_F(PolicyCommands, EvaluateTheReportAndTheSavedModelGiveOneSetOfFigures) {
    const json evaluated =
        run("evaluate log.csv --models logistic" + policy)["models"][0]["threshold"];
    EXPECT_EQ(run("report log.csv --models logistic --out r.html" + policy)["threshold"],
              evaluated);
    const json trained = train("--model logistic" + policy);
    for (const char* key : {"threshold", "block_threshold", "goal_met"}) {
        EXPECT_EQ(trained[key], evaluated[key]) << key;
    }
    for (const char* key : {"tp", "fp", "fn", "blocked_tp", "blocked_fp", "precision_interval"}) {
        EXPECT_EQ(trained["promised"][key], evaluated["checked"][key]) << key;
    }
    ASSERT_GT(evaluated["blocks"], 0);
    const std::string page = readBytes(folder / "r.html");
    const Policy saved = loadModel(folder / "m.flmodel").policy;
    for (const auto& [words, threshold] :
         {std::pair<std::string, double>("block at a score of ", saved.blockThreshold),
          {"review from ", saved.threshold}}) {
        ASSERT_THAT(page, HasSubstr(words));
        EXPECT_NEAR(std::stod(page.substr(page.find(words) + words.size(), 20)), threshold, 1e-4);
    }
    EXPECT_THAT(
        page, HasSubstr(">" + formatRoundedPercent(evaluated["checked"]["recall"].get<double>())));
}

TEST_F(PolicyCommands, ScoreDecidesByTheFirstThatApplies) {
    const json trained = train("--model logistic" + policy);
    std::filesystem::remove(folder / "stolen.csv");
    const json scored = run("score m.flmodel next.csv --out s.csv --with reasons");
    ASSERT_TRUE(scored["used_history"]);
    ASSERT_EQ(shell("(cat log.csv; tail -n +2 next.csv) >all.csv && fraudlens features all.csv "
                    "--out f.csv"),
              0);
    const std::vector<double> counts = numbersIn("f.csv", "card_count_1d");
    const std::vector<double> scores = numbersIn("s.csv", "score");
    const std::vector<double> amounts = numbersIn("s.csv", "amount");
    const std::vector<std::string> cards = textsIn("s.csv", "card");
    std::vector<std::string> decisions;
    for (std::size_t row = 0; row < scores.size(); ++row) {
        const bool blocked = cards[row] == stolen || scores[row] >= trained["block_threshold"];
        const bool reviewed =
            counts[counts.size() - scores.size() + row] >= 4 || scores[row] >= trained["threshold"];
        decisions.emplace_back(amounts[row] < 3 ? "allow"
                               : blocked        ? "block"
                               : reviewed       ? "review"
                                                : "allow");
    }
    EXPECT_EQ(textsIn("s.csv", "decision"), decisions);
    EXPECT_EQ(scored["blocks"], std::ranges::count(decisions, "block"));
    EXPECT_EQ(scored["alerts"], std::ssize(decisions) - std::ranges::count(decisions, "allow"));
    EXPECT_THAT(readBytes(folder / "s.csv"), HasSubstr("Block rule: Stolen"));
}

TEST_F(PolicyCommands, OneThresholdAddsNoDecision) {
    run("train data.csv --model logistic --goal fpr:0.01 --out m.flmodel");
    run("score m.flmodel data.csv --out s.csv");
    EXPECT_THAT(readBytes(folder / "s.csv"), Not(HasSubstr("decision")));
}

TEST_F(PolicyCommands, RulesAreSavedWithNoModelAndTakeANewerList) {
    run("train log.csv --block-if 'card in file(\"stolen.csv\")' --out m.flmodel");
    const std::vector<std::string> cards = textsIn("next.csv", "card");
    EXPECT_EQ(run("score m.flmodel next.csv --out s.csv")["blocks"],
              std::ranges::count(cards, stolen));
    folder.write("today.csv", fmt::format("card\n{}\n{}\n", stolen, cards[1]));
    EXPECT_EQ(run("score m.flmodel next.csv --out s.csv --list today.csv")["blocks"],
              std::ranges::count(cards, stolen) + std::ranges::count(cards, cards[1]));

    run("train log.csv --model 'signal > 2' --out rule.flmodel");
    EXPECT_EQ(run("score rule.flmodel next.csv --out s.csv")["alerts"],
              std::ranges::count_if(numbersIn("next.csv", "signal"),
                                    [](double signal) { return signal > 2; }));
    EXPECT_THAT(refusal("train log.csv --allow-if 'amount < 3' --out m.flmodel"),
                HasSubstr("needs --block-if or --review-if"));
    EXPECT_THAT(refusal("train log.csv --model logistic --block-if 'fraud = 1' --out m.flmodel"),
                HasSubstr("is the label"));
}

TEST_F(PolicyCommands, SegmentsFollowTheTrueShareAndShowWhoIsBotheredMore) {
    const json model = run("evaluate data.csv --models logistic --at 0.01 --true-share 0.005 "
                           "--segment channel --review-if 'channel = web'")["models"][0];
    double falseAlerts = 0;
    for (const json& segment : model["segments"]) {
        falseAlerts += segment["fp"].get<double>();
        if (segment["value"] == "web") {
            EXPECT_EQ(segment["fpr"], 1);
            EXPECT_GT(segment["fpr_ratio"], 1);
        } else {
            EXPECT_LT(segment["fpr_ratio"], 1);
        }
    }
    EXPECT_NEAR(falseAlerts, model["threshold"]["fp"].get<double>(), 1e-6);
}

TEST_F(PolicyCommands, TheManagersPageNamesItsRuleAndTakesTheAnalystsWords) {
    run("report log.csv --models logistic --rule 'signal > 2' --choose 'signal > 2' --out r.html "
        "--title 'Q1 <b>' --author 'Risk & co' --report-currency EUR --note '{{name}} stays'");
    const std::string page = readBytes(folder / "r.html");
    const std::string first = page.substr(0, page.find("The data</h2>"));
    EXPECT_THAT(first,
                testing::AllOf(HasSubstr("<h1>Q1 &lt;b&gt;</h1>"), HasSubstr("Risk &amp; co"),
                               HasSubstr("{{name}} stays"), HasSubstr("use Rule 1."),
                               HasSubstr(" EUR a month"), HasSubstr("The business keeps")));
    EXPECT_THAT(first, Not(HasSubstr("signal &gt; 2")));
    EXPECT_THAT(page, HasSubstr("signal &gt; 2"));
}

} // namespace

} // namespace fraudlens::test

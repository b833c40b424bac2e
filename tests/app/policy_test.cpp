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
        texts.reserve(table.rowCount);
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
    folder.write("stolen.csv", fmt::format("card\n{}\n{}\n", stolen, cards[1]));
    EXPECT_EQ(run("score m.flmodel next.csv --out s.csv --list stolen.csv")["blocks"],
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

TEST_F(PolicyCommands, RulesAloneNeverBlockByTheirScore) {
    const std::string rules = "--review-if 'amount > 60' --block-if 'signal > 3' ";
    const json plain = train(rules)["promised"];
    for (const char* goal :
         {"--block-goal precision:0.001", "--goal savings --review-cost 0.2 --block-cost 0.01"}) {
        const json trained = train(rules + goal);
        EXPECT_EQ(trained["block_threshold"], nullptr);
        EXPECT_EQ(trained["promised"]["blocked_fp"], plain["blocked_fp"]);
    }
    EXPECT_THAT(refusal("train log.csv --model 'amount > 60' --at 1 --block-at 1 --out m.flmodel"),
                HasSubstr("no score to block at"));
}

TEST_F(PolicyCommands, OnASteadyLogNoHistoryHasMoved) {
    train("--model logistic --features signal,card_count_30d,shop_count_30d,shop_known_30d");
    EXPECT_THAT(run("score m.flmodel next.csv --out o.csv")["warnings"].dump(),
                Not(HasSubstr("moved")));
}

TEST_F(PolicyCommands, AListReplacesOnlyOneOfItsOwnName) {
    train("--allow-if 'card in file(\"stolen.csv\")' --block-if 'amount > 20'");
    folder.write("other.csv", "card\nC1\n");
    EXPECT_THAT(refusal("score m.flmodel next.csv --list other.csv --out o.csv"),
                HasSubstr("other.csv"));
}

TEST_F(PolicyCommands, WithoutItsAllowRuleTheFallbackOnlyReviews) {
    train("--model logistic --block-at 0.3 --allow-if 'card_count_30d > 10' --named "
          "Regulars --block-if 'amount > 60'");
    folder.write("later.csv", simulatedLog({.days = 7, .firstDay = 120, .seed = 2}));
    EXPECT_THAT(run("score m.flmodel later.csv --out o.csv")["warnings"].dump(),
                HasSubstr("Regulars"));
    EXPECT_THAT(textsIn("o.csv", "decision"),
                testing::AllOf(testing::Contains("review"), Not(testing::Contains("block"))));
}

TEST_F(PolicyCommands, ARetrainKeepsTheBudgetAndBlocksNoMoreOften) {
    folder.write("weeks.csv", simulatedLog({.days = 56, .firstDay = 70, .seed = 2}));
    for (const std::string blocks : {"--block-goal precision:0.4", "--block-at 0.2"}) {
        SCOPED_TRACE(blocks);
        train("--model logistic --goal alerts-per-day:5 --block-if 'amount > 150' " + blocks);
        ASSERT_EQ(shell("rm -f b.flbook && fraudlens add b.flbook log.csv weeks.csv --model "
                        "m.flmodel && fraudlens retrain b.flbook --out new.flmodel"),
                  0)
            << err;
        const auto blocked = [&](const std::string& arguments) {
            run("score " + arguments + " weeks.csv --out o.csv");
            return static_cast<double>(std::ranges::count(textsIn("o.csv", "decision"), "block"));
        };
        const double before = blocked("m.flmodel");
        ASSERT_GT(before, 20);
        EXPECT_LE(blocked("new.flmodel"), 1.25 * before);
        const TrainedModel fresh = loadModel(folder / "new.flmodel");
        EXPECT_EQ(fresh.dailyBudget, 5);
        const double rate = before / static_cast<double>(readTable(folder / "weeks.csv").rowCount);
        EXPECT_NEAR(fresh.promise->counts.blocksAlone().alertRate(), rate, rate / 4);
    }
}

} // namespace

} // namespace fraudlens::test

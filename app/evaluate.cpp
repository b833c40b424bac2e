#include "app/plot_options.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/fitting/given_scores.h"
#include "core/json/commands.h"
#include "core/present/class_words.h"
#include "core/present/data_words.h"
#include "core/present/desk_words.h"
#include "core/present/figures.h"
#include "core/present/recommendation.h"
#include "core/present/result_files.h"
#include "core/present/rule_words.h"
#include "core/present/sentences.h"
#include "core/splits/plan_words.h"
#include "ui/plots/result_plots.h"

#include <algorithm>

namespace fraudlens {
namespace {

struct EvaluateOptions {
    RunOptions run;
    bool json = false;
    bool eachClass = false;
    bool trainingAp = false;
    std::optional<std::string> segment;
    std::optional<std::filesystem::path> scores;
    std::optional<std::filesystem::path> figures;
    PlotOptions plot;
};

/// Before the run, so that it is not made in vain.
void checkOutputs(const EvaluateOptions& options) {
    std::vector<std::filesystem::path> taken;
    for (const auto& output : {options.scores, options.figures, options.plot.path}) {
        if (output) {
            checkWritable({*output, options.run.table.files()});
            if (std::ranges::count(taken, weakly_canonical(absolute(*output))) > 0) {
                throw InputError(output->string() + " is named for two outputs.");
            }
            taken.push_back(weakly_canonical(absolute(*output)));
        }
    }
    options.plot.check();
}

void printComparison(const Comparison& comparison, const Prepared& prepared) {
    const Setup& setup = prepared.setup;
    const std::vector<Placing> placings = rank(comparison, setup.rankBy);
    printLine(methodCaption(comparison));
    printLine(protocolSentence(comparison.plan->reason));
    printText(prepared.notes + decisionsText(prepared.open, *comparison.plan));
    printText("\n" + gridText(comparisonGrid(comparison, placings)) + "\n");
    printLine(tiesSentence(placings, setup.rankBy));
    printLine(additionsSentence(comparison));
    const Standing& chosen = chosenStanding(comparison, setup);
    if (!chosen.hasCurve()) {
        return;
    }
    if (!setup.policy && !chosen.tuning->choice.met) {
        printLine(unmetSentence(*chosen.tuning, comparison.data->wording, comparison.aim));
        return;
    }
    const Recommendation advice = recommend(comparison, setup);
    printText(advice.sentence + "\n\n" + gridText(advice.figures) + advice.trust + "\n");
    printLine(accuracySentence(chosen.tuning->expected(*comparison.data, setup.policy).counts));
}

void writePlot(const EvaluateOptions& options, const Comparison& comparison, const Setup& setup) {
    const Standing& chosen = chosenStanding(comparison, setup);
    if (chosen.hasCurve()) {
        const Focus focus{comparison, setup.entries, chosen, chosen.tuning->policyAt(setup.policy)};
        options.plot.write(resultPlot(focus, ResultView::PrecisionRecall));
    }
}

void printDesk(const EvaluateOptions& options, const Comparison& comparison, const Setup& setup) {
    if (const Grid rules = ruleGrid(&comparison, setup); !rules.empty()) {
        printText("\n" + gridText(rules));
        printLine(ruleFootnote(comparison, setup));
    }
    if (const Grid rules = policyRuleGrid(&comparison, setup); !rules.empty()) {
        printText("\n" + gridText(rules));
        printLine(policyRuleFootnote(comparison, setup));
    }
    const Standing& chosen = chosenStanding(comparison, setup);
    if (!setup.currentPractice.empty() && chosen.hasCurve()) {
        printLine(gainSentence(comparison, setup, chosen.tuning->policyAt(setup.policy)));
    }
    if (options.segment && chosen.hasCurve()) {
        const TestedRows& tested = *chosen.tuning->tested;
        printText("\n" +
                  gridText(segmentGrid(*comparison.data, *chosen.tuning,
                                       makeSegments(*comparison.data, tested,
                                                    segmentBy(*comparison.data, *options.segment)),
                                       chosen.tuning->policyAt(setup.policy))));
    }
}

void runEachClass(const EvaluateOptions& options) {
    if (options.scores || options.figures || options.trainingAp ||
        options.run.aim.asksForThreshold()) {
        throw InputError("--each-class gives curves and AP. For scores, figures or a threshold, "
                         "pick one class with --positive.");
    }
    const Prepared prepared = options.run.prepare(false);
    const EachClass all = compareEachClass(prepared.open, prepared.setup.validation,
                                           prepared.entries, ProgressLine("Validating").asShare());
    const std::size_t best = std::ranges::max(firstRows(all.entries.size()), {}, [&](Row entry) {
        return all.meanAveragePrecision(entry);
    });
    if (options.plot.path) {
        options.plot.write(eachClassPlot(all, best));
    }
    if (options.json) {
        printText(eachClassJson(all));
    } else {
        printText(classSentence(all) + "\n\n" + gridText(classGrid(all)) + "\n" +
                  entryName(all.entries[best]) + "\n" + gridText(takenForGrid(all, best)));
    }
}

void runEvaluate(const EvaluateOptions& options) {
    checkOutputs(options);
    if (options.eachClass) {
        runEachClass(options);
        return;
    }
    const Prepared prepared = options.run.prepare();
    const Setup& setup = prepared.setup;
    const bool withThresholds = options.run.aim.asksForThreshold() || setup.rankBy == RankBy::Goal;
    const bool tuned = !options.json || withThresholds || options.figures || options.plot.path ||
                       options.segment || !subjectsOf(prepared.entries, ruleSpec()).empty();
    Validated run = [&] {
        ProgressLine line("Validating");
        return validate(prepared.open, setup, prepared.entries,
                        tuned ? Thresholds::Tune : Thresholds::Skip, showingProgress(line));
    }();
    if (options.trainingAp) {
        addTrainingFigures(run, ProgressLine("Scoring the training rows").asShare());
    }
    const Comparison& comparison = run.comparison;

    if (options.scores) {
        writeScores({*options.scores}, prepared.data(), *comparison.plan, run.results);
    }
    if (options.figures) {
        writeFigures({*options.figures}, comparison, setup);
    }
    if (options.plot.path) {
        writePlot(options, comparison, setup);
    }
    if (options.json) {
        printText(evaluateJson(prepared.open, setup, run, {withThresholds, options.segment}));
    } else {
        printComparison(comparison, prepared);
        printDesk(options, comparison, setup);
    }
    requireNoFailure(run.results);
}

} // namespace

Command evaluateCommand() {
    const auto options = std::make_shared<EvaluateOptions>();
    Command command{"evaluate", "Validate and compare models"};
    command.addFlag("--json", "Print JSON", options->json);
    command.addFlag("--each-class", "Validate each class against the rest, on the same folds",
                    options->eachClass);
    command.addFlag("--training-ap", "Also give each model's AP on its own training rows",
                    options->trainingAp);
    options->run.addTo(command, RunOptions::Models::Many);
    command.startGroup("Outputs");
    command.add({"--segment", "COLUMN", "Count the outcomes by this column, or by week",
                 into(options->segment)});
    command.add({"--scores", "CSV", "Write every out-of-fold score", into(options->scores)});
    command.add({"--figures", "CSV", "Write each model's figures", into(options->figures)});
    options->plot.addTo(command);
    command.run = [options] { runEvaluate(*options); };
    return command;
}

} // namespace fraudlens

#include "app/second_file_options.h"
#include "app/table_options.h"
#include "app/terminal.h"
#include "core/base/format.h"
#include "core/json/commands.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/workflow/scoring.h"

#include <algorithm>
#include <iostream>

namespace fraudlens {
namespace {

struct ScoreOptions {
    std::filesystem::path model;

    std::filesystem::path out;
    std::filesystem::path book;
    std::vector<std::filesystem::path> ruleLists;
    ScoreRequest request;
    bool json = false;
};

void runScore(const ScoreOptions& options) {
    if (options.request.input.extension() == modelExtension) {
        throw InputError(options.request.input.string() +
                         " is a model. Name the model first, then the table.");
    }
    const TrainedModel model = withNewerLists(loadModel(options.model), options.ruleLists);
    Destination destination{options.out, options.ruleLists};
    destination.inputs.push_back(options.model);
    const ScoreSummary summary =
        scoreToFile(model, options.request, destination, {options.book, sayWaitingForBook},
                    ProgressLine("Scoring").asShare());
    // The rows must be all that a pipe gets.
    std::ostream& out = isStandardOutput(options.out) ? std::cerr : std::cout;
    if (!options.json) {
        out << alertsSentence(summary) << '\n' << gridText(promiseGrid(model, &summary));
        if (summary.newCases) {
            out << formatCount(*summary.newCases, "new case", "new cases") << " in the book.\n";
        }
        std::ranges::for_each(scoringNotes(summary),
                              [&](const std::string& warning) { out << warning << '\n'; });
        return;
    }
    out << scoreJson(model, summary);
}

} // namespace

Command scoreCommand() {
    const auto options = std::make_shared<ScoreOptions>();
    Command command{"score", "Write a file's rows again, with score and alert added"};
    command.add({"MODEL", "PATH", "A saved model", into(options->model)});
    command.add({"FILE", "PATH", "The table to score; - answers standard input line by line",
                 into(options->request.input)});
    command.add({"--out", "CSV",
                 "Where to write the rows: a CSV, an .xlsx, or - for standard output",
                 into(options->out), true});
    command.addFlag("--json", "Print JSON", options->json);
    command.add({"--book", "FILE", "Add the alerts to this case book, which also keeps the history",
                 into(options->book)});
    command.add({.name = "--with",
                 .valueName = "A,B",
                 .help = "More columns: probability, reasons",
                 .read =
                     [options](const std::string& text) {
                         for (const std::string& name : splitNames({text}, {})) {
                             if (name != "probability" && name != "reasons") {
                                 throw InputError("Write probability, reasons or both.");
                             }
                             (name == "reasons" ? options->request.withReasons
                                                : options->request.withProbability) = true;
                         }
                     },
                 .repeatable = true});
    command.add({"--true-share", "X", "The share of positives that the probabilities are for",
                 into(options->request.trueShare, [](const std::string& text) {
                     const double share = numberOption(text);
                     return share >= 1e-12 && share < 1
                                ? share
                                : throw InputError(
                                      "Write a share between 0 and 1, such as 0.0017.");
                 })});
    command.add(
        {.name = "--earlier",
         .valueName = "FILE",
         .help = "Rows since training, and their labels as they arrive",
         .read =
             [options](const std::string& path) { options->request.earlier.emplace_back(path); },
         .repeatable = true});
    addRuleListOption(command, options->ruleLists);
    addHolidayOption(command, options->request.holidays);
    addReadOptions(command, options->request.read);
    addSecondFileOptions(command, options->request.joins, options->request.lists);
    command.run = [options] { runScore(*options); };
    return command;
}

} // namespace fraudlens

#include "app/table_options.h"
#include "app/terminal.h"
#include "core/present/result_files.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_file.h"

#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

struct ScoreOptions {
    std::filesystem::path model;
    std::filesystem::path file;
    std::filesystem::path out;
    ReadOptions read;
    bool json = false;
};

void runScore(const ScoreOptions& options) {
    if (options.file.extension() == modelExtension) {
        throw InputError(options.file.string() +
                         " is a model. Name the model first, then the table.");
    }
    const TrainedModel model = loadModel(options.model);
    const ScoreSummary summary =
        writeScoredFile(model, options.file, options.read, {options.out, {options.model}},
                        ProgressLine("Scoring").asShare());
    if (!options.json) {
        printLine(alertsSentence(summary));
        printText(gridText(promiseGrid(model, &summary)));
        std::ranges::for_each(summary.warnings, printLine);
        return;
    }
    nlohmann::ordered_json json{{"rows", summary.rows},         {"alerts", summary.alerts},
                                {"threshold", model.threshold}, {"unseen", summary.unseen},
                                {"moved", summary.moved},       {"warnings", summary.warnings}};
    if (summary.counts) {
        json["results"] = countsJson(plainEstimate(*summary.counts), std::nullopt);
    }
    if (summary.promised) {
        json["promised"] = countsJson(*summary.promised, std::nullopt);
    }
    printJson(json);
}

} // namespace

Command scoreCommand() {
    const auto options = std::make_shared<ScoreOptions>();
    Command command{"score", "Write a file's rows again, with score and alert added"};
    command.add({"MODEL", "PATH", "A saved model", into(options->model)});
    command.add({"FILE", "PATH", "The table to score", into(options->file)});
    command.add({"--out", "CSV", "Where to write the rows", into(options->out), true});
    command.addFlag("--json", "Print JSON", options->json);
    addReadOptions(command, options->read);
    command.run = [options] { runScore(*options); };
    return command;
}

} // namespace fraudlens

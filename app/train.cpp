#include "app/run_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/learn/catalogue.h"
#include "core/present/result_files.h"
#include "core/scoring/model_file.h"
#include "core/scoring/score_tally.h"
#include "core/splits/stratified.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace fraudlens {
namespace {

struct TrainOptions {
    RunOptions run;
    std::filesystem::path out;
    bool json = false;
};

TrainedModel fitFinalModel(const RunOptions& options) {
    Prepared prepared = options.prepare(false);
    const Dataset& data = prepared.data();
    const Entry& entry = prepared.entries.front();
    const std::optional<double> at = options.aim.at;
    if (at > 1) {
        throw InputError(
            "--at: a model's scores lie between 0 and 1, so this one would never alert.");
    }
    Validation& validation = prepared.setup.validation;
    if (!at || entry.isColumn() || modelSpec(entry.model).usesLabels) {
        requireLabels(prepared.open.table(), prepared.open.roles);
    }
    // A stated threshold needs no validation, so a file too small for the usual one gets less.
    if (at && validation.protocol == Protocol::Automatic) {
        const std::size_t most = Stratifier(data, data.rows, false).mostFolds();
        if (most < 2) {
            return train(data, entry, validation.seed, *at);
        }
        validation.folds = static_cast<int>(std::min<std::size_t>(validation.folds, most));
    }
    const Comparison comparison = runComparison(prepared);
    return train(comparison, comparison.standings.front(), at);
}

void runTrain(const TrainOptions& options) {
    const Destination destination{options.out, {options.run.table.path()}};
    checkWritable(destination);
    const TrainedModel model = fitFinalModel(options.run);
    saveModel(destination, model);
    if (const std::string notice = savingNotice(model); !notice.empty()) {
        std::cerr << notice << '\n';
    }
    if (!options.json) {
        printLine(modelSentence(model));
        printText(gridText(promiseGrid(model, nullptr)));
        return;
    }
    nlohmann::ordered_json json{{"id", model.fitted.entry.id},
                                {"rows", model.trainingRows},
                                {"threshold", model.threshold}};
    if (model.promise) {
        json["validation"] = model.promise->validation;
        json["average_precision"] = model.promise->averagePrecision;
        json["promised"] = countsJson(model.promise->counts, std::nullopt);
    }
    printJson(json);
}

} // namespace

Command trainCommand() {
    const auto options = std::make_shared<TrainOptions>();
    Command command{"train",
                    "Validate a model, fit it on all rows, and save it with its threshold"};
    command.add(
        {"--out", "MODEL", "Where to save it, such as cards.flmodel", into(options->out), true});
    command.addFlag("--json", "Print JSON", options->json);
    options->run.addTo(command, RunOptions::Models::One);
    command.run = [options] { runTrain(*options); };
    return command;
}

} // namespace fraudlens

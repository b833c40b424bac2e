#include "app/run_options.h"
#include "app/terminal.h"
#include "core/json/commands.h"
#include "core/present/data_words.h"
#include "core/present/figures.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/splits/plan_words.h"

#include <iostream>

namespace fraudlens {
namespace {

struct TrainOptions {
    RunOptions run;
    std::filesystem::path out;
    bool json = false;
};

void runTrain(const TrainOptions& options) {
    const Destination destination{options.out, options.run.table.files()};
    checkWritable(destination);
    const Prepared prepared = options.run.prepare(false);
    const TrainedModel model = [&] {
        ProgressLine line("Validating");
        return trainModel(prepared.open, prepared.setup, prepared.entries.front(), nullptr,
                          showingProgress(line));
    }();
    const SplitRule rule = settleRule(prepared.data(), prepared.setup.validation);
    saveModel(destination, model);
    if (const std::string notice = savingNotice(model); !notice.empty()) {
        std::cerr << notice << '\n';
    }
    if (!options.json) {
        printText(decisionsText(prepared.open, rule));
        printLine(modelSentence(model));
        if (model.promise) {
            printLine("Validation: " + planPhrase(model.promise->validation, model.wording) + ".");
            printText(gridText(promiseGrid(model, nullptr)));
            printLine(rangeSentence(*model.promise));
            printLine(twinSentence(model));
        }
        return;
    }
    printText(trainJson(prepared.open, rule, model));
}

} // namespace

Command trainCommand() {
    const auto options = std::make_shared<TrainOptions>();
    Command command{"train",
                    "Validate a model, fit it as it was validated, and save it with its threshold"};
    command.add(
        {"--out", "MODEL", "Where to save it, such as cards.flmodel", into(options->out), true});
    command.addFlag("--json", "Print JSON", options->json);
    options->run.addTo(command, RunOptions::Models::One);
    command.run = [options] { runTrain(*options); };
    return command;
}

} // namespace fraudlens

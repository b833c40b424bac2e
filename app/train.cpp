#include "app/run_options.h"
#include "app/terminal.h"
#include "core/base/json_optional.h"
#include "core/fitting/portfolio.h"
#include "core/present/data_words.h"
#include "core/present/figures.h"
#include "core/present/result_files.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"
#include "core/splits/plan_words.h"

#include <nlohmann/json.hpp>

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
    nlohmann::ordered_json json{
        {"id", model.entry.id}, {"rows", model.trainingRows}, {"threshold", model.threshold}};
    if (model.promise) {
        json["validation"] = planPhrase(model.promise->validation, model.wording);
        json["average_precision"] = model.promise->averagePrecision;
        json["promised"] = countsJson(*model.promise, std::nullopt);
        json["goal_met"] = model.promise->goalMet;
        json["at_chance"] = model.promise->atChance;
    }
    if (model.entry.spec().blends) {
        for (const FittedMember& member : model.fitted->members()) {
            json["members"].push_back({{"name", memberName(member.id)}, {"weight", member.weight}});
        }
    }
    json["uses_history"] = model.history != nullptr;
    if (model.twin) {
        json["twin"] = {{"threshold", model.twin->threshold},
                        {"average_precision", model.twin->promise->averagePrecision},
                        {"promised", countsJson(*model.twin->promise, std::nullopt)}};
    }
    json.update(decisionsJson(prepared.open, rule));
    printJson(json);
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

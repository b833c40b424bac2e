#include "app/aim_options.h"
#include "app/table_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/json/commands.h"
#include "core/present/data_words.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "core/workflow/uses.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

struct ThresholdOptions {
    TableOptions table;
    AimOptions aim;
    std::string column;
    bool json = false;
};

void printTuning(const Tuning& tuning, const Dataset& data, const AimOptions& options) {
    const OperatingPoint point = tuning.pointAt(options.at);
    const Confusion& counts = point.counts;
    const Areas areas = tuning.corners.areas();
    printLine(fmt::format("AP {:.4f}, PR AUC (trapezoid) {:.4f}, ROC AUC {:.4f}.",
                          areas.averagePrecision, areas.trapezoid, areas.roc));
    printLine(fmt::format("Threshold: {}. {}",
                          counts.alerts() == 0 && !options.at
                              ? "none"
                              : formatThreshold(tuning.curve, point.threshold),
                          outcomeSentence(counts, data.wording, tuning.tested->days)));
    printLine("\n" +
              gridText({{"", "Alert", "No alert"},
                        {data.wording.positives, formatCount(counts.tp), formatCount(counts.fn)},
                        {data.wording.negatives, formatCount(counts.fp), formatCount(counts.tn)}}));
    printText(gridText(thresholdGrid(tuning, options.at, data, options.aim)));
    if (!options.at) {
        printLine(tuning.checked ? checkedSentence(tuning, options.aim)
                                 : "These rows chose the threshold, so they flatter it. "
                                   "--fold-column adds figures checked on other rows.");
    }
}

void runThreshold(const ThresholdOptions& options) {
    const OpenData open = options.table.open(options.table.read(),
                                             std::array{parseEntry("column=" + options.column)});
    const Dataset& data = *open.data;
    options.aim.check(data);
    const Tuning tuning = tuneColumn(open, options.column, options.aim.aim, options.aim.at);
    if (options.json) {
        printText(thresholdJson(tuning, data, options.aim.aim, options.aim.at));
        return;
    }
    printText(guessedLabelText(open) + amountText(data));
    printTuning(tuning, data, options.aim);
}

} // namespace

Command thresholdCommand() {
    const auto options = std::make_shared<ThresholdOptions>();
    Command command{"threshold", "Judge and tune scores that are already in a file"};
    command.add({"--score", "COLUMN", "The scores; higher means more suspect",
                 into(options->column), true});
    command.addFlag("--json", "Print JSON", options->json);
    options->table.addTo(command);
    options->table.skipHistory();
    options->aim.addTo(command);
    command.run = [options] { runThreshold(*options); };
    return command;
}

} // namespace fraudlens

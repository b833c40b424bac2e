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

void printTuning(const Tuning& tuning, const Dataset& data, const Aim& aim,
                 const std::optional<Policy>& stated) {
    const Policy policy = tuning.policyAt(stated);
    const Confusion counts = tuning.countsAt(stated);
    const Areas areas = tuning.corners.areas();
    const auto textOf = [&](double threshold) {
        return threshold == noAlertsThreshold ? "none" : formatThreshold(tuning.curve, threshold);
    };
    printLine(fmt::format("AP {:.4f}, PR AUC (trapezoid) {:.4f}, ROC AUC {:.4f}.",
                          areas.averagePrecision, areas.trapezoid, areas.roc));
    printLine(fmt::format(
        "Threshold: {}. {}{}", textOf(policy.threshold),
        hasBlocks(aim, policy) ? "Block threshold: " + textOf(policy.blockThreshold) + ". " : "",
        outcomeSentence(counts, data.wording, tuning.tested->days)));
    printLine("\n" + gridText(outcomeGrid(counts, data.wording, hasBlocks(aim, policy))));
    printText(gridText(thresholdGrid(tuning, stated, data, aim)));
    if (!stated) {
        printLine(tuning.checked ? checkedSentence(tuning, aim)
                                 : "The threshold was chosen on these rows, so the figures are "
                                   "optimistic. --fold-column adds figures checked on other rows.");
    }
}

void runThreshold(const ThresholdOptions& options) {
    const OpenData open = options.table.open(options.table.read(),
                                             std::array{parseEntry("column=" + options.column)});
    const Dataset& data = *open.data;
    options.aim.check(data);
    const Aim aim = options.aim.aim();
    const std::optional<Policy> stated = options.aim.stated();
    const Tuning tuning = tuneColumn(open, options.column, aim, stated);
    if (options.json) {
        printText(thresholdJson(tuning, data, aim, stated));
        return;
    }
    printText(guessedLabelText(open) + amountText(data));
    printTuning(tuning, data, aim, stated);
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

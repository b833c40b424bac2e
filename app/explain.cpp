#include "app/run_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/explain/importance.h"
#include "core/explain/learned.h"
#include "core/explain/row_reasons.h"
#include "core/json/commands.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

struct ExplainOptions {
    RunOptions run;
    std::optional<Row> row;
    bool learned = false;
    bool json = false;
};

void printExplanation(Row row, const RowExplanation& explanation, const Wording& words) {
    Grid grid{{"Column", "Value", "Contribution"}};
    for (const Reason& reason : explanation.reasons) {
        grid.push_back({reason.column, reason.value, formatNumber(reason.contribution)});
    }
    if (!explanation.neighbours.empty()) {
        grid = {{"Row, from 0", "Class", "Distance"}};
    }
    for (const Neighbour& neighbour : explanation.neighbours) {
        grid.push_back({fmt::format("{}{}", neighbour.made ? "made from " : "", neighbour.row),
                        neighbour.positive ? words.positive : words.negatives,
                        formatNumber(neighbour.distance)});
    }
    printLine(fmt::format("Row {}, counting from 0; the window calls it row {}.", row, row + 1));
    printText(reasonSentence(explanation, words) + "\n\n" + gridText(grid));
}

void explainOneRow(const Prepared& prepared, Row row, bool json) {
    const Dataset& data = prepared.data();
    const RowExplanation explanation =
        explainTableRow(prepared.open, prepared.setup.validation, prepared.entries.front(), row);
    if (json) {
        printText(explanationJson(explanation, data.wording));
    } else {
        printExplanation(row, explanation, data.wording);
    }
}

void explainModel(const Prepared& prepared, const ExplainOptions& options) {
    const Entry& entry = prepared.entries.front();
    if (options.learned && !canShowLearned(entry)) {
        throw InputError("--learned has nothing to show for " + entry.id + ". Try --row.");
    }
    const Setup& setup = prepared.setup;
    const auto plan = planFor(prepared.open, setup.validation, InnerSplits::Skip);
    const Importance importance = [&] {
        ProgressLine line("Shuffling");
        return measureImportance(
            prepared.data(), *plan, entry, setup.aim.trueShare, [&](const Importance& soFar) {
                line.show(fmt::format("{} of {} folds", soFar.front().drop.folds.size(),
                                      plan->firstRepeat().size()));
            });
    }();
    std::optional<Learned> learned;
    if (options.learned || fitsInATable(entry)) {
        learned = showLearned(Splitter(prepared.data(), *plan), entry,
                              options.learned ? Summary::Make : Summary::Skip);
    }
    if (options.json) {
        printText(importanceJson(importance, learned));
        return;
    }
    Grid grid{{"Column", "Drop in AP", "Std"}};
    for (const auto& [column, drop, shown] : importance) {
        grid.push_back({shown, fmt::format("{:.4f}", drop.mean),
                        drop.folds.size() > 1 ? fmt::format("{:.4f}", drop.std) : ""});
    }
    printText(gridText(grid));
    if (learned && !learned->table.empty()) {
        printText("\n" + learned->sentence + "\n\n" + gridText(learned->table));
    }
    if (learned && !learned->found.empty()) {
        printText("\nIt found these features:\n");
        for (const NewColumn& column : learned->found) {
            printText("  " + column.name + "\n");
        }
    }
    if (learned && learned->reasons) {
        const Wording& words = prepared.data().wording;
        printText("\n" + reasonCaption(*learned->reasons, words) + "\n\n" +
                  gridText(reasonGrid(*learned->reasons, words)));
    }
}

} // namespace

Command explainCommand() {
    const auto options = std::make_shared<ExplainOptions>();
    Command command{"explain", "Show which columns drive a model, or why one row got its score"};
    command.add(
        {"--row", "N", "Explain this row, counted from 0", into(options->row, [](const auto& text) {
             return static_cast<Row>(wholeOption(text, 0, 1LL << 31));
         })});
    command.addFlag("--learned",
                    "Also sum up the rows' reasons by column, and list the top of a cart tree",
                    options->learned);
    command.addFlag("--json", "Print JSON", options->json);
    options->run.addTo(command, RunOptions::Models::One);
    command.run = [options] {
        const Prepared prepared = options->run.prepare(!options->row);
        options->row ? explainOneRow(prepared, *options->row, options->json)
                     : explainModel(prepared, *options);
    };
    return command;
}

} // namespace fraudlens

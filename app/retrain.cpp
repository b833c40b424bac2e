#include "app/run_options.h"
#include "app/terminal.h"
#include "core/json/commands.h"
#include "core/present/book_words.h"
#include "core/present/score_words.h"
#include "core/scoring/model_file.h"

#include <algorithm>

namespace fraudlens {
namespace {

struct RetrainOptions {
    std::filesystem::path book;
    std::filesystem::path out;
    bool use = false;
    bool back = false;
    bool json = false;
};

void runSwitchBack(CaseBook& book, bool json) {
    const BookChanges changes = book.switchBack();
    if (json) {
        printText(changesJson(changes, book.summary()));
    } else {
        std::ranges::for_each(changeSentences(changes), printLine);
    }
}

void runRetrain(const RetrainOptions& options) {
    if (options.back && (options.use || !options.out.empty())) {
        throw InputError("--back fits no model, so it takes neither --use nor --out.");
    }
    const Destination destination{options.out, {options.book}};
    if (!options.out.empty()) {
        checkWritable(destination);
    }
    CaseBook book(options.book, CaseBook::IfAbsent::Refuse, sayWaitingForBook);
    if (options.back) {
        runSwitchBack(book, options.json);
        return;
    }
    const Retraining retraining = [&] {
        ProgressLine line("Validating");
        return retrain(book, showingProgress(line));
    }();
    if (!options.out.empty()) {
        saveModel(destination, *retraining.model);
    }
    BookChanges changes;
    if (options.use) {
        changes = book.add({.model = retraining.model.get(), .modelIsRetrained = true});
    }
    if (options.json) {
        printText(retrainJson(retraining, options.use));
        return;
    }
    printLine(retrainSentence(retraining));
    printText(gridText(retrainGrid(retraining)));
    printLine("The new model: " + modelSentence(*retraining.model));
    printText(gridText(promiseGrid(*retraining.model, nullptr)));
    std::ranges::for_each(changes.notes, printLine);
    printLine(options.use ? "" : "The model in use stays. --use switches to the new one.");
}

} // namespace

Command retrainCommand() {
    const auto options = std::make_shared<RetrainOptions>();
    Command command{"retrain",
                    "Fit a case book's model afresh, and compare it with the one in use"};
    command.add({"BOOK", "PATH", "A case book", into(options->book)});
    command.addFlag("--use", "Switch to the new model after the book's newest day", options->use);
    command.addFlag("--back", "Fit nothing, and switch back to the model before", options->back);
    command.add({"--out", "MODEL", "Also save the new model", into(options->out)});
    command.addFlag("--json", "Print JSON", options->json);
    command.run = [options] { runRetrain(*options); };
    return command;
}

} // namespace fraudlens

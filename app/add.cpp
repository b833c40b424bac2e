#include "app/second_file_options.h"
#include "app/table_options.h"
#include "app/terminal.h"
#include "core/features/timeline.h"
#include "core/json/commands.h"
#include "core/present/book_words.h"
#include "core/scoring/model_file.h"

#include <algorithm>

namespace fraudlens {
namespace {

struct AddOptions {
    std::filesystem::path book;
    std::filesystem::path model;
    std::optional<std::string> inbox;
    std::vector<std::filesystem::path> ruleLists;
    Delivery delivery;
    bool withdraw = false;
    bool json = false;
};

BookChanges applyTo(CaseBook& book, const AddOptions& options, const Delivery& delivery) {
    if (options.withdraw) {
        return book.withdraw(delivery.files);
    }
    if (options.inbox) {
        book.setInbox(*options.inbox == "none" ? "" : *options.inbox);
    }
    if (!delivery.files.empty() || !delivery.lists.empty()) {
        return book.add(delivery);
    }
    return book.collectInbox(delivery);
}

void runAdd(const AddOptions& options) {
    Delivery delivery = options.delivery;
    if (options.withdraw &&
        (delivery.files.empty() || !options.model.empty() || !delivery.lists.empty() ||
         options.inbox || !delivery.holidays.empty())) {
        throw InputError("--withdraw takes the files to withdraw, and nothing else.");
    }
    if (!options.ruleLists.empty() && options.model.empty()) {
        throw InputError("--list changes the rules of --model, so it needs one.");
    }
    if (delivery.from && options.model.empty()) {
        throw InputError("--from says when --model takes over, so it needs one.");
    }
    if (std::error_code error; options.model.empty() && !exists(options.book, error)) {
        throw InputError("There is no case book " + options.book.string() +
                         ". To start one, name its model with --model.");
    }
    std::optional<TrainedModel> model;
    if (!options.model.empty()) {
        delivery.model =
            &model.emplace(withNewerLists(loadModel(options.model), options.ruleLists));
    }
    CaseBook book(options.book, model ? CaseBook::IfAbsent::Create : CaseBook::IfAbsent::Refuse,
                  sayWaitingForBook);
    const BookChanges changes = applyTo(book, options, delivery);
    const BookSummary summary = book.summary();
    if (options.json) {
        printText(changesJson(changes, summary));
        return;
    }
    std::ranges::for_each(changeSentences(changes), printLine);
    printLine(missingSentence(summary.missing));
    printLine(keptSentence(summary) + " " + reviewSentence(summary.cases, summary.model.get()));
}

} // namespace

Command addCommand() {
    const auto options = std::make_shared<AddOptions>();
    Command command{"add",
                    "Give a case book payments and chargebacks, and bring its cases up to date"};
    command.add({"BOOK", "PATH", "A case book, such as desk.flbook", into(options->book)});
    command.add(
        {.name = "FILE",
         .valueName = "PATH",
         .help = "Payments, lists, or folders of them; by default, what is new in the inbox",
         .read = [options](const std::string& path) { options->delivery.files.emplace_back(path); },
         .repeatable = true});
    command.add({"--model", "MODEL", "Start the book with this saved model, or switch to it",
                 into(options->model)});
    command.add({"--from", "DATE", "When it takes over; after the book's newest day by default",
                 into(options->delivery.from, [](const std::string& text) {
                     return review::Calendar{1}.dayOf(parseDay(text));
                 })});
    command.addFlag("--withdraw", "Take these files back", options->withdraw);
    command.add({"--inbox", "FOLDER", "Remember where new files arrive; none forgets it",
                 into(options->inbox)});
    addRuleListOption(command, options->ruleLists);
    addHolidayOption(command, options->delivery.holidays);
    command.addFlag("--json", "Print JSON", options->json);
    addReadOptions(command, options->delivery.read);
    addSecondFileOptions(command, options->delivery.joins, options->delivery.lists);
    command.run = [options] { runAdd(*options); };
    return command;
}

} // namespace fraudlens

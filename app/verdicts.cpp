#include "app/command.h"
#include "app/terminal.h"
#include "core/present/book_words.h"

#include <iostream>

namespace fraudlens {

Command verdictsCommand() {
    struct Options {
        std::filesystem::path book;
        std::filesystem::path out;
    };
    const auto options = std::make_shared<Options>();
    Command command{"verdicts", "Write a case book's alerts with their verdicts and notes"};
    command.add({"BOOK", "PATH", "A case book", into(options->book)});
    command.add(
        {"--out", "CSV", "Where to write them; - is standard output", into(options->out), true});
    command.run = [options] {
        CaseBook book(options->book, CaseBook::IfAbsent::Refuse, sayWaitingForBook);
        book.writeVerdicts({options->out});
        const BookSummary summary = book.summary();
        (isStandardOutput(options->out) ? std::cerr : std::cout)
            << reviewSentence(summary.cases, summary.model.get()) << '\n';
    };
    return command;
}

} // namespace fraudlens

#include "app/command.h"
#include "app/qt_start.h"
#include "app/terminal.h"
#include "core/json/commands.h"
#include "core/present/book_words.h"
#include "ui/report/report.h"

namespace fraudlens {
namespace {

struct MonitorOptions {
    std::filesystem::path book;
    std::filesystem::path out;
    bool json = false;
};

void runMonitor(const MonitorOptions& options) {
    const Destination destination{options.out, {options.book}};
    if (!options.out.empty()) {
        checkReport(destination);
    }
    const Monitoring monitoring =
        CaseBook(options.book, CaseBook::IfAbsent::Refuse, sayWaitingForBook).monitor();
    if (!options.out.empty()) {
        const auto application = startQt(Screen::NotNeeded);
        Report report(monitoring, options.book);
        while (report.drawNextChart()) {
        }
        report.write(destination);
    }
    if (options.json) {
        printText(monitorJson(monitoring));
        return;
    }
    printLine(statusSentence(monitoring));
    if (!monitoring.weeks.empty()) {
        printText("\n" + gridText(weekGrid(monitoring)));
    }
    printLine(weekFootnote(monitoring));
    printLine(movedSentence(monitoring));
}

} // namespace

Command monitorCommand() {
    const auto options = std::make_shared<MonitorOptions>();
    Command command{"monitor", "Show a case book's weeks beside its model's promise"};
    command.add({"BOOK", "PATH", "A case book", into(options->book)});
    command.add(
        {"--out", "REPORT", "Also write a short report, as .pdf or .html", into(options->out)});
    command.addFlag("--json", "Print JSON", options->json);
    command.run = [options] { runMonitor(*options); };
    return command;
}

} // namespace fraudlens

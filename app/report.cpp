#include "ui/report/report.h"

#include "app/qt_start.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "core/json/commands.h"
#include "core/present/data_words.h"
#include "core/present/recommendation.h"

namespace fraudlens {
namespace {

struct ReportOptions {
    RunOptions run;
    std::filesystem::path out;
    ReportDetails details;
    bool json = false;
};

void runReport(const ReportOptions& options) {
    const Destination destination{options.out, options.run.table.files()};
    checkReport(destination);
    Prepared prepared = options.run.prepare();
    prepared.setup.report = options.details;
    const Setup& setup = prepared.setup;
    explore(prepared.open);
    const auto comparison = [&] {
        ProgressLine line("Validating");
        return std::make_shared<const Comparison>(
            runComparison(prepared.open, setup, prepared.entries, showingProgress(line)));
    }();

    const ReportContent content =
        prepareReport(std::make_shared<const OpenData>(prepared.open), comparison, setup,
                      ProgressLine("Finding what drives it").asShare());
    const auto application = startQt(Screen::NotNeeded);
    Report report(content);
    while (report.drawNextChart()) {
    }
    report.write(destination);
    if (options.json) {
        printText(reportJson(prepared.open, setup, *comparison));
    } else {
        printText(prepared.notes + decisionsText(prepared.open, *comparison->plan));
        printLine(recommend(*content.comparison, content.setup, Digits::Rounded).sentence);
    }
}

} // namespace

Command reportCommand() {
    const auto options = std::make_shared<ReportOptions>();
    Command command{"report", "Compare models and write a report for someone who decides"};
    command.add(
        {"--out", "REPORT", "Where to write it, as .pdf or .html", into(options->out), true});
    command.addFlag("--json", "Print JSON", options->json);
    command.add({"--title", "TEXT", "The report's title", into(options->details.title)});
    command.add({"--author", "NAME", "Who wrote it", into(options->details.author)});
    command.add({"--report-currency", "TEXT", "What its money is in, such as EUR",
                 into(options->details.currency)});
    command.add(
        {"--note", "TEXT", "Your own words, for its first page", into(options->details.note)});
    options->run.addTo(command, RunOptions::Models::Many);
    command.run = [options] { runReport(*options); };
    return command;
}

} // namespace fraudlens

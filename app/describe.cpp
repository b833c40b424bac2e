#include "core/present/describe.h"

#include "app/table_options.h"
#include "app/terminal.h"
#include "core/json/commands.h"
#include "core/present/explore_words.h"

namespace fraudlens {

Command describeCommand() {
    struct Options {
        TableOptions table;
        std::vector<std::string> by;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Command command{"describe", "Summarise a table: its columns, classes and findings"};
    command.addFlag("--json", "Print JSON", options->json);
    command.add({.name = "--by",
                 .valueName = "A,B",
                 .help = "Count the rows, positives and money of each value of these columns",
                 .read = [options](const std::string& names) { options->by.push_back(names); },
                 .repeatable = true});
    options->table.addTo(command);
    command.run = [options] {
        const OpenData open = options->table.open(options->table.read());
        if (options->by.empty()) {
            printText(options->json ? describeJson(*open.data) : describeText(*open.data));
            return;
        }
        const auto groups = std::make_shared<const GroupTable>(
            groupRows(GroupKeys(open.data), RowClasses(*open.data),
                      splitNames(options->by, open.table()), RowSet::all(open.table().rowCount)));
        printText(options->json ? describeJson(*open.data, groups.get())
                                : groupsText(GroupColumns(open.data, groups)));
    };
    return command;
}

} // namespace fraudlens

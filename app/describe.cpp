#include "core/present/describe.h"

#include "app/table_options.h"
#include "app/terminal.h"
#include "core/json/commands.h"

namespace fraudlens {

Command describeCommand() {
    struct Options {
        TableOptions table;
        bool json = false;
    };
    const auto options = std::make_shared<Options>();
    Command command{"describe", "Summarise a table: its columns, classes and findings"};
    command.addFlag("--json", "Print JSON", options->json);
    options->table.addTo(command);
    command.run = [options] {
        const OpenData open = options->table.open(options->table.read());
        printText(options->json ? describeJson(*open.data) : describeText(*open.data));
    };
    return command;
}

} // namespace fraudlens

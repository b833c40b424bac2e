#include "app/table_options.h"
#include "app/terminal.h"
#include "core/base/format.h"
#include "core/workflow/feature_file.h"

#include <iostream>

namespace fraudlens {

Command featuresCommand() {
    struct Options {
        TableOptions table;
        std::filesystem::path out;
    };
    const auto options = std::make_shared<Options>();
    Command command{"features", "Write a file's rows again, with the derived features added"};
    command.add({"--out", "CSV", "Where to write the rows; - is standard output",
                 into(options->out), true});
    options->table.addTo(command);
    command.run = [options] {
        const Destination destination{options->out, options->table.files()};
        checkWritable(destination);
        const OpenData open = options->table.open(options->table.read());
        writeFeatureFile(open, destination, ProgressLine("Writing").asShare());
        (isStandardOutput(options->out) ? std::cerr : std::cout)
            << formatCount(derivedFeatures(*open.data).size(), "feature", "features")
            << " added to " << formatCount(open.table().rowCount, "row", "rows") << ".\n";
    };
    return command;
}

} // namespace fraudlens

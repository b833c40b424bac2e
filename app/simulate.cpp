#include "app/command.h"
#include "core/base/posix/output_file.h"
#include "core/io/simulated.h"

#include <memory>

namespace fraudlens {

Command simulateCommand() {
    struct Options {
        std::filesystem::path out;
        Simulation simulation;
    };
    const auto options = std::make_shared<Options>();
    Command command{"simulate", "Write the built-in simulated transactions"};
    command.add({"--out", "CSV", "Where to write them", into(options->out), true});
    command.add({"--rows", "N", "How many; 60,000 by default",
                 into(options->simulation.rows,
                      [](const std::string& text) { return wholeOption(text, 1, 20'000'000); })});
    command.add(seedOption(options->simulation.seed, "Another seed gives other rows"));
    command.run = [options] { writeFile({options->out}, simulatedCsv(options->simulation)); };
    return command;
}

} // namespace fraudlens

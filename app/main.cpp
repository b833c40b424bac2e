#include "app/command.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/posix/machine.h"
#include "core/base/posix/output_file.h"
#include "core/base/simd_targets.h"

#include <CLI/CLI.hpp>

#include <cerrno>
#include <iostream>
#include <system_error>

namespace fraudlens {
namespace {

constexpr int badInput = 2;

void addOption(CLI::App& parser, const Command::Option& option) {
    const auto read = [&option](const std::string& value) {
        try {
            option.read(value);
        } catch (const InputError& error) {
            throw InputError(option.name + ": " + error.what());
        }
    };
    if (option.valueName.empty()) {
        parser.add_flag_callback(
                  option.name, [read] { read(""); }, option.help)
            ->group(option.group);
        return;
    }
    const bool isArgument = !option.name.starts_with('-');
    CLI::Option* const added = parser.add_option(option.name);
    if (isArgument && option.repeatable) {
        added->expected(-1)->allow_extra_args();
    }
    added->description(option.help)
        ->each(read)
        ->trigger_on_parse(option.inOrder)
        ->type_name(option.valueName)
        ->group(option.group)
        ->required(option.required || (isArgument && !option.repeatable))
        ->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                : CLI::MultiOptionPolicy::Throw);
}

/// The system also refuses a new thread when there is no room for its stack.
bool isShortOfMemory(const std::exception& error) {
    const auto* refusal = dynamic_cast<const std::system_error*>(&error);
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
           std::string_view(error.what()).starts_with("pthread_create") ||
           (refusal != nullptr && (refusal->code() == std::errc::resource_unavailable_try_again ||
                                   refusal->code() == std::errc::not_enough_memory));
}

int reportFailure(const std::exception& error) {
    const bool memory = isShortOfMemory(error);
    std::cerr << "fraudlens: " << (memory ? causeOf(std::bad_alloc()) : error.what()) << '\n';
    return memory || dynamic_cast<const InputError*>(&error) != nullptr ? badInput : 1;
}

/// Memory can run out where nothing may be thrown: in a destructor, or on a library's own thread.
[[noreturn]] void endAbruptly() {
    removeDrafts();
    try {
        if (const std::exception_ptr failure = std::current_exception()) {
            std::rethrow_exception(failure);
        }
    } catch (const std::exception& error) {
        std::_Exit(reportFailure(error));
    }
    // Not even the exception could be made.
    if (errno == ENOMEM) {
        std::_Exit(reportFailure(std::bad_alloc()));
    }
    std::abort();
}

int runProgram(int argc, char** argv) {
    CLI::App parser("FraudLens finds rare events in tables. Without a command it opens its window.",
                    "fraudlens");
    parser.set_version_flag("--version", "FraudLens " FRAUDLENS_VERSION);
    parser.require_subcommand(0, 1);
    std::string file;
    bool simulated = false;
    parser.add_option("FILE", file, "A table, project or model to open in the window");
    parser.add_flag("--simulated", simulated, "Open the built-in simulated transactions");

    unsigned threads = 0;
    std::vector commands{describeCommand(), evaluateCommand(), thresholdCommand(),
                         featuresCommand(), trainCommand(),    scoreCommand(),
                         exportCommand(),   addCommand(),      monitorCommand(),
                         retrainCommand(),  verdictsCommand(), explainCommand(),
                         reportCommand(),   unusualCommand(),  simulateCommand()};
    for (Command& command : commands) {
        command.startGroup("Machine");
        command.add({"--threads", "N", "Worker threads; every core by default",
                     [&](const std::string& text) { threads = wholeOption(text, 0, 1024); }});
        command.add(
            {"--instruction-set", "NAME", "Such as avx2; the best by default", useInstructionSet});
        CLI::App* const sub = parser.add_subcommand(command.name, command.summary);
        for (const Command::Option& option : command.options) {
            addOption(*sub, option);
        }
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr &&
            parser.get_subcommands().empty() && !file.empty()) {
            throw InputError("\"" + file +
                             "\" is not a command, and the window opens one file with no options. "
                             "\"fraudlens --help\" lists the commands.");
        }
        return parser.exit(error) == 0 ? 0 : badInput;
    }
    for (const Command& command : commands) {
        if (parser.got_subcommand(command.name)) {
            withThreads(threads, command.run);
            if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
                throw InputError("Cannot write to standard output.");
            }
            return 0;
        }
    }
    return runWindow(file, simulated);
}

} // namespace
} // namespace fraudlens

int main(int argc, char** argv) {
    std::set_terminate(fraudlens::endAbruptly);
    try {
        fraudlens::removeDraftsOnInterrupt();
        fraudlens::failAllocationsPastContainerLimit();
        return fraudlens::runProgram(argc, argv);
    } catch (const std::exception& error) {
        return fraudlens::reportFailure(error);
    }
}

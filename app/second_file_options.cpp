#include "app/second_file_options.h"

#include "app/table_options.h"
#include "core/base/error.h"
#include "core/features/timeline.h"

#include <memory>
#include <utility>

namespace fraudlens {

void addSecondFileOptions(Command& command, std::vector<SecondFile>& joins,
                          std::vector<SecondFile>& lists) {
    struct State {
        SecondFile* last = nullptr;
        std::string earlyKey; ///< Given before its file.
    };
    const auto state = std::make_shared<State>();
    const auto add = [&](Command::Option option) {
        option.repeatable = option.inOrder = true;
        command.add(std::move(option));
    };
    command.startGroup("Second files");
    add({"--join", "FILE", "A lookup table, whose columns are added",
         [state, &joins](const std::string& path) {
             state->last =
                 &joins.emplace_back(SecondFile{path, std::exchange(state->earlyKey, {})});
         }});
    add({"--positives-from", "FILE", "A list of the positive rows, such as chargebacks",
         [state, &lists](const std::string& path) {
             state->last =
                 &lists.emplace_back(SecondFile{path, std::exchange(state->earlyKey, {})});
         }});
    add({"--positives-where", "CONDITION",
         "Which lines of the list before it are positives; by its own verdicts by default",
         [&lists](const std::string& condition) {
             if (lists.empty()) {
                 throw InputError("Name the list first, with --positives-from.");
             }
             lists.back().where = condition;
         }});
    add({"--on", "KEY", "The key of the file before it, or KEY=THEIR_KEY; guessed by default",
         [state](const std::string& key) {
             (state->last != nullptr && state->last->on.empty() ? state->last->on
                                                                : state->earlyKey) = key;
         }});
}

void addHolidayOption(Command& command, std::vector<double>& holidays) {
    command.add({.name = "--holiday",
                 .valueName = "DATE,DATE",
                 .help = "Days on which nothing was paid, so that history has no hole there",
                 .read =
                     [&holidays](const std::string& text) {
                         for (const std::string& day : splitNames({text}, {})) {
                             holidays.push_back(parseDay(day));
                         }
                     },
                 .repeatable = true});
}

void addRuleListOption(Command& command, std::vector<std::filesystem::path>& lists) {
    command.add({.name = "--list",
                 .valueName = "FILE",
                 .help = "A newer version of a list that the model's rules test",
                 .read = [&lists](const std::string& path) { lists.emplace_back(path); },
                 .repeatable = true});
}

} // namespace fraudlens

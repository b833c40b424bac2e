#include "app/second_file_options.h"

#include "core/base/error.h"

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

} // namespace fraudlens

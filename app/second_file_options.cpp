#include "app/second_file_options.h"

#include "core/base/error.h"

#include <memory>
#include <utility>

namespace fraudlens {

void addSecondFileOptions(Command& command, std::vector<SecondFile>& joins,
                          std::optional<SecondFile>& positives) {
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
         [state, &positives](const std::string& path) {
             if (positives) {
                 throw InputError("Name one list, or a folder of them.");
             }
             state->last = &positives.emplace(SecondFile{path, std::exchange(state->earlyKey, {})});
         }});
    add({"--on", "KEY", "The key of the file before it, or KEY=THEIR_KEY; guessed by default",
         [state](const std::string& key) {
             (state->last != nullptr && state->last->on.empty() ? state->last->on
                                                                : state->earlyKey) = key;
         }});
}

} // namespace fraudlens

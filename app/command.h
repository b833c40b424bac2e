#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace fraudlens {

/// One command's options, and what it does with them. Only main.cpp knows the option library.
struct Command {
    /// A name without dashes is an argument: a required one, or if repeatable any number.
    struct Option {
        std::string name;
        std::string valueName; ///< Empty for a flag.
        std::string help;
        /// Called with each value, or with "" for a flag. A bad value is an InputError.
        std::function<void(const std::string&)> read;
        bool required = false;
        bool repeatable = false;
        bool inOrder = false; ///< Read where it stands among the others of its kind.
        std::string group = "Options";
    };

    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::function<void()> run;

    void add(Option option);
    void addFlag(std::string flag, std::string help, bool& value);
    /// The options added from here on stand under this heading in the help.
    void startGroup(std::string title) { currentGroup = std::move(title); }

    std::string currentGroup = "Options";
};

/// Readers for Option::read.
[[nodiscard]] double numberOption(const std::string& text);
[[nodiscard]] long long wholeOption(const std::string& text, long long min, long long max);

[[nodiscard]] Command::Option
seedOption(std::uint64_t& seed, std::string help = "Fixes every random choice; 1 by default");

template <class Target>
[[nodiscard]] auto into(Target& target) {
    return [&target](const std::string& text) { target = text; };
}

template <class Target, class Parse>
[[nodiscard]] auto into(Target& target, Parse parse) {
    return [&target, parse](const std::string& text) { target = parse(text); };
}

[[nodiscard]] Command describeCommand();
[[nodiscard]] Command evaluateCommand();
[[nodiscard]] Command thresholdCommand();
[[nodiscard]] Command featuresCommand();
[[nodiscard]] Command trainCommand();
[[nodiscard]] Command scoreCommand();
[[nodiscard]] Command exportCommand();
[[nodiscard]] Command addCommand();
[[nodiscard]] Command monitorCommand();
[[nodiscard]] Command retrainCommand();
[[nodiscard]] Command verdictsCommand();
[[nodiscard]] Command explainCommand();
[[nodiscard]] Command reportCommand();
[[nodiscard]] Command unusualCommand();
[[nodiscard]] Command simulateCommand();

/// `file` may be empty. Returns the exit code.
int runWindow(const std::string& file, bool simulated);

} // namespace fraudlens

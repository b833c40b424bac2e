#include "app/command.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens {

void Command::add(Option option) {
    option.group = currentGroup;
    options.push_back(std::move(option));
}

void Command::addFlag(std::string flag, std::string help, bool& value) {
    add({std::move(flag), "", std::move(help), [&value](const std::string&) { value = true; }});
}

double numberOption(const std::string& text) {
    const std::optional<double> value = parseExact(text);
    if (!value) {
        throw InputError(fmt::format("\"{}\" is not a number. Write it as in 0.25.", text));
    }
    return *value;
}

long long wholeOption(const std::string& text, long long min, long long max) {
    const std::optional<double> value = parseExact(text);
    if (!value || *value != std::floor(*value) || *value < min || *value > max) {
        throw InputError(
            fmt::format("\"{}\" is not a whole number from {} to {}.", text, min, max));
    }
    return std::llround(*value);
}

Command::Option seedOption(std::uint64_t& seed, std::string help) {
    return {"--seed", "N", std::move(help),
            into(seed, [](const std::string& text) { return wholeOption(text, 0, 1LL << 53); })};
}

} // namespace fraudlens

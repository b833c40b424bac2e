#include "core/features/feature.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace fraudlens {

std::string FeatureSpec::say(const std::string& value) const {
    const std::size_t open = phrase.find('{');
    return open == std::string::npos ? column + " = " + value
                                     : phrase.substr(0, phrase.find('|'))
                                           .replace(open, phrase.find('}', open) + 1 - open, value);
}

std::string FeatureSpec::sayNumber(double value) const {
    if (std::optional<std::string> flag = sayFlag(value != 0)) {
        return std::move(*flag);
    }
    const std::string mark = fmt::format("|{:.6g}=", value);
    if (const std::size_t found = phrase.find(mark); found != std::string::npos) {
        const std::string rest = phrase.substr(found + mark.size());
        return rest.substr(0, rest.find('|'));
    }
    if (phrase.find("{%}") != std::string::npos) {
        return say(formatPercent(value));
    }
    if (const std::string_view hours = "{} hours"; phrase.starts_with(hours) && value < 1) {
        return formatCount(std::ceil(60 * value - 1e-6), "minute", "minutes") +
               say("").substr(hours.size() - 2);
    }
    return say(formatNumber(value, std::abs(value) < 10 ? 2 : 3));
}

std::optional<std::string> FeatureSpec::sayFlag(bool set) const {
    const std::size_t bar = phrase.find('|');
    if (bar == std::string::npos || phrase.find('{') != std::string::npos) {
        return std::nullopt;
    }
    return set ? phrase.substr(bar + 1) : phrase.substr(0, bar);
}

std::string Feature::text(Row row) const {
    static constexpr std::array weekdays = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                            "Friday", "Saturday", "Sunday"};
    if (isCategory()) {
        return codes[row] == missingCode ? std::string() : levels[codes[row]];
    }
    if (spec.kind == FeatureKind::Weekday && !std::isnan(numbers[row])) {
        return weekdays.at(static_cast<std::size_t>(numbers[row]));
    }
    return numberText(numbers[row]);
}

} // namespace fraudlens

#include "core/features/feature.h"

#include <array>
#include <cmath>

namespace fraudlens {

std::string FeatureSpec::say(const std::string& value) const {
    const std::size_t place = phrase.find("{}");
    return place == std::string::npos ? column + " = " + value
                                      : std::string(phrase).replace(place, 2, value);
}

std::optional<std::string> FeatureSpec::sayFlag(bool set) const {
    const std::size_t bar = phrase.find('|');
    if (bar == std::string::npos || phrase.find("{}") != std::string::npos) {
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

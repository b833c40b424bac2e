#include "core/features/feature.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace fraudlens {

std::string FeatureSpec::shownName() const {
    return measure != nullptr ? measure->title(terms) : name;
}

std::string FeatureSpec::shownColumn() const {
    return measure != nullptr ? measure->title(terms) : column;
}

bool FeatureSpec::hasWords() const {
    return measure != nullptr || !traitsOf(kind).unitSince.empty();
}

std::string FeatureSpec::say(const std::string& value) const {
    if (measure != nullptr && !measure->isFlag()) {
        return measure->phrase(terms, value);
    }
    if (const std::string_view unit = traitsOf(kind).unitSince; !unit.empty()) {
        return fmt::format("{} {} since {}", value, unit, column);
    }
    return column + " = " + value;
}

std::string FeatureSpec::sayNumber(double value) const {
    if (measure != nullptr && measure->ownWords != nullptr) {
        if (std::optional<std::string> words = measure->ownWords(terms, value)) {
            return std::move(*words);
        }
    }
    return say(formatNumber(value, std::abs(value) < 10 ? 2 : 3));
}

std::optional<std::string> FeatureSpec::sayFlag(bool set) const {
    if (measure == nullptr || !measure->isFlag()) {
        return std::nullopt;
    }
    return measure->ownWords(terms, set ? 1 : 0);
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

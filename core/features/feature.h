#pragma once

#include "core/base/cache.h"
#include "core/features/history_measures.h"
#include "core/table/table.h"

#include <memory>
#include <optional>
#include <span>

namespace fraudlens {

/// What a feature takes from its column. Hours run from 0 to 23, weekdays from 0, Monday, to 6.
enum class FeatureKind { Number, Category, Hour, Weekday, DaysBefore, YearsBefore, History };

struct FeatureKindTraits {
    bool fromDates = false;
    bool quantity = false; ///< A measure of any size, and no category, hour or weekday.
    bool needsEventTime = false;
    std::string_view unitSince; ///< "days", for a time from a date to the event.
};

[[nodiscard]] constexpr FeatureKindTraits traitsOf(FeatureKind kind) {
    switch (kind) {
    case FeatureKind::Number:
        return {.quantity = true};
    case FeatureKind::Hour:
    case FeatureKind::Weekday:
        return {.fromDates = true};
    case FeatureKind::DaysBefore:
        return {.fromDates = true, .quantity = true, .needsEventTime = true, .unitSince = "days"};
    case FeatureKind::YearsBefore:
        return {.fromDates = true, .quantity = true, .needsEventTime = true, .unitSince = "years"};
    case FeatureKind::History:
        return {.quantity = true, .needsEventTime = true};
    case FeatureKind::Category:
        break;
    }
    return {};
}

[[nodiscard]] constexpr bool isFromDates(FeatureKind kind) {
    return traitsOf(kind).fromDates;
}

[[nodiscard]] constexpr bool isQuantity(FeatureKind kind) {
    return traitsOf(kind).quantity;
}

/// All that is needed to make the same feature from another file.
struct FeatureSpec {
    std::string name;   ///< "Amount", or "TX_DATETIME (hour)".
    std::string column; ///< The user's own column; for history, the name again.
    FeatureKind kind = FeatureKind::Number;
    /// For history: what is measured, and of what.
    const HistoryMeasure* measure = nullptr;
    MeasureTerms terms;
    /// A model gets it only if it is found of use, or if there is no other. Models do not store
    /// this.
    bool spare = false;

    [[nodiscard]] std::string shownName() const;
    [[nodiscard]] std::string shownColumn() const;
    /// Whether its values are said in words, and not as "column = value".
    [[nodiscard]] bool hasWords() const;
    /// "6 times this card's usual amount", or "V14 = 6".
    [[nodiscard]] std::string say(const std::string& value) const;
    [[nodiscard]] std::string sayNumber(double value) const;
    /// The same for a feature that has words for 0 and for 1.
    [[nodiscard]] std::optional<std::string> sayFlag(bool set) const;

    bool operator==(const FeatureSpec& other) const {
        return name == other.name && column == other.column && kind == other.kind &&
               measure == other.measure && terms == other.terms;
    }
};

/// One feature's values for every row of a table, which it shares and does not copy.
struct Feature {
    FeatureSpec spec;
    NumberArray numbers;                  ///< Unless it is a category; NaN is missing.
    std::span<const std::uint32_t> codes; ///< If it is one; `missingCode` is missing.
    std::span<const std::string> levels;
    std::size_t missing = 0;
    std::shared_ptr<const void> owner; ///< Of the codes and the levels.
    /// Shared by the folds of one dataset.
    std::shared_ptr<Cache> cache = std::make_shared<Cache>();

    /// What stands before and after a number to say it, where its spec has no words for that.
    std::optional<std::pair<std::string, std::string>> words;

    [[nodiscard]] bool isCategory() const { return spec.kind == FeatureKind::Category; }

    /// A value for display; empty when it is missing.
    [[nodiscard]] std::string text(Row row) const;
};

} // namespace fraudlens

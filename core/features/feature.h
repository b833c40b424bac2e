#pragma once

#include "core/base/cache.h"
#include "core/table/table.h"

#include <memory>
#include <optional>
#include <span>

namespace fraudlens {

/// What a feature takes from its column. Hours run from 0 to 23, weekdays from 0, Monday, to 6.
enum class FeatureKind { Number, Category, Hour, Weekday, DaysBefore, YearsBefore, History };

[[nodiscard]] constexpr bool isFromDates(FeatureKind kind) {
    return kind >= FeatureKind::Hour && kind <= FeatureKind::YearsBefore;
}

/// Whether it is a measure of any size, and no category, hour or weekday.
[[nodiscard]] constexpr bool isQuantity(FeatureKind kind) {
    return kind == FeatureKind::Number || kind >= FeatureKind::DaysBefore;
}

/// All that is needed to make the same feature from another file.
struct FeatureSpec {
    std::string name;   ///< "Amount", or "TX_DATETIME (hour)".
    std::string column; ///< The user's own column; for history, the name again.
    FeatureKind kind = FeatureKind::Number;
    /// Plain words for what is derived; see HistoryWords.
    std::string title;
    std::string phrase;

    [[nodiscard]] const std::string& shownName() const { return title.empty() ? name : title; }
    [[nodiscard]] const std::string& shownColumn() const { return title.empty() ? column : title; }
    /// "6 times this card's usual amount", or "V14 = 6".
    [[nodiscard]] std::string say(const std::string& value) const;
    [[nodiscard]] std::string sayNumber(double value) const;
    /// The same for a feature that has words for 0 and for 1.
    [[nodiscard]] std::optional<std::string> sayFlag(bool set) const;

    bool operator==(const FeatureSpec&) const = default;
};

/// One feature's values for every row of a table, which it shares and does not copy.
struct Feature {
    FeatureSpec spec;
    std::span<const double> numbers;      ///< Unless it is a category; NaN is missing.
    std::span<const std::uint32_t> codes; ///< If it is one; `missingCode` is missing.
    std::span<const std::string> levels;
    std::size_t missing = 0;
    std::shared_ptr<const void> owner;
    /// Shared by the folds of one dataset.
    std::shared_ptr<Cache> cache = std::make_shared<Cache>();

    [[nodiscard]] bool isCategory() const { return spec.kind == FeatureKind::Category; }

    /// A value for display; empty when it is missing.
    [[nodiscard]] std::string text(Row row) const;
};

} // namespace fraudlens

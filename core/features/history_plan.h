#pragma once

#include "core/roles/roles.h"

#include <optional>
#include <string>
#include <vector>

namespace fraudlens {

struct Wording;

/// A column by whose values rows are gathered.
struct HistoryKey {
    std::string column;
    std::string noun;                  ///< "card".
    std::vector<std::string> standIns; ///< Values that name nobody.

    bool operator==(const HistoryKey&) const = default;
};

enum class Measure {
    // Of an entity's rows in the window before the row.
    Count,
    Mean,
    Ratio,
    PeakRatio,
    Trend,
    SinceLast,
    // Of its labelled rows in the window that ends one label delay before the row.
    Known,
    Risk,
    SincePositive,
    Run,
    RunAge,
    // Of the entity together with another key.
    PairCount,
    FirstUse,
    Served
};

struct HistoryFeature {
    std::string name; ///< "card_count_7d".
    Measure measure = Measure::Count;
    std::uint32_t key = 0;
    std::uint32_t otherKey = 0; ///< For a pair.
    double hours = 0;

    [[nodiscard]] bool usesLabels() const {
        return measure >= Measure::Known && measure <= Measure::RunAge;
    }
    [[nodiscard]] bool usesAmounts() const {
        return measure >= Measure::Mean && measure <= Measure::Trend;
    }
    [[nodiscard]] bool isOfPair() const { return measure >= Measure::PairCount; }
    bool operator==(const HistoryFeature&) const = default;
};

/// What is derived from the rows before each row. Every feature looks back a bounded time, so the
/// recent rows are all that scoring needs.
struct HistoryPlan {
    std::vector<HistoryKey> keys;
    std::string amount;
    /// Where amounts are in several currencies, a mean takes only those in the row's own. They are
    /// named by this column, or if it is empty by the amount's own cells.
    std::optional<std::string> currency;
    double day = 86400; ///< In the unit of the time.
    double labelDelay = defaultLabelDelay;
    std::vector<HistoryFeature> features;

    /// How many days back a feature looks, and the furthest that any does.
    [[nodiscard]] double reachOf(const HistoryFeature& feature) const {
        return feature.hours / 24 + (feature.usesLabels() ? labelDelay : 0);
    }
    [[nodiscard]] double reach() const;
    [[nodiscard]] bool usesLabels() const;
    /// How many days of rows a feature needs before its values are as they will be in use.
    [[nodiscard]] double daysToFill(const HistoryFeature& feature) const;
    /// The same for a week of known labels, which tell more than any other history.
    [[nodiscard]] double daysToFirstLabels() const { return labelDelay + 7; }
    /// The columns that it reads, the time and the label aside.
    [[nodiscard]] std::vector<std::string> columns() const;
    /// With only these features, and only the keys that they need.
    [[nodiscard]] HistoryPlan narrowedTo(std::span<const std::string> names) const;
    bool operator==(const HistoryPlan&) const = default;
};

/// Every feature that the entities allow, less those that the user left out. A name in the user's
/// lists that is neither a column nor such a feature is an InputError.
[[nodiscard]] HistoryPlan planHistory(const Table& table, const Roles& roles, double day);

/// How a history feature is named to people.
struct HistoryWords {
    std::string title; ///< "Rows of this card, 7 days".
    /// "{} times this card's usual amount"; for a flag, what 0 and 1 say, parted by "|".
    /// "{%}" is a share, and "|0=no rows" gives one value its own words.
    std::string phrase;
};

[[nodiscard]] HistoryWords wordsFor(const HistoryPlan& plan, const HistoryFeature& feature,
                                    const Wording& wording);

} // namespace fraudlens

#pragma once

#include "core/features/feature.h"
#include "core/features/history_measures.h"
#include "core/ledger/label.h"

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

/// One velocity feature: a measure of one key's rolling window.
struct HistoryFeature {
    std::string name; ///< "card_count_7d".
    const HistoryMeasure* measure = nullptr;
    std::uint32_t key = 0;
    std::uint32_t otherKey = 0; ///< For a pair, or for the other side.
    double hours = 0;
    /// The window also holds the rows in which the other key names the same party.
    bool eitherSide = false;

    [[nodiscard]] bool usesLabels() const { return waitsForLabels() || usesReports(); }
    [[nodiscard]] bool waitsForLabels() const { return measure->kind().pass == WindowPass::Labels; }
    [[nodiscard]] bool usesReports() const { return measure->kind().pass == WindowPass::Reports; }
    [[nodiscard]] bool usesAmounts() const { return measure->kind().usesAmounts; }
    [[nodiscard]] bool isOfPair() const { return measure->kind().owner != WindowOwner::Entity; }
    [[nodiscard]] bool hasOtherKey() const { return isOfPair() || eitherSide; }
    bool operator==(const HistoryFeature&) const = default;
};

/// What is derived from the rows before each row. Every feature looks back a bounded time, so the
/// recent rows are all that scoring needs.
struct HistoryPlan {
    std::vector<HistoryKey> keys;
    std::string amount;
    AmountRule amountRule;
    /// Where amounts are in several currencies, a mean takes only those in the row's own. They are
    /// named by this column, or if it is empty by the amount's own cells.
    std::optional<std::string> currency;
    double day = 86400; ///< In the unit of the time.
    double labelDelay = defaultLabelDelay;
    Unreported unreported = Unreported::Negative;
    std::vector<HistoryFeature> features;

    /// The days by which a feature's window ends before its row.
    [[nodiscard]] double lagOf(const HistoryFeature& feature) const {
        return feature.waitsForLabels() ? labelDelay : 0;
    }

    /// How many days back a feature looks, and the furthest that any does.
    [[nodiscard]] double reachOf(const HistoryFeature& feature) const {
        return feature.hours / 24 + lagOf(feature);
    }
    [[nodiscard]] double reach() const;
    [[nodiscard]] bool usesLabels() const;
    /// How many days of rows a feature needs before its values are as they will be in use.
    [[nodiscard]] double daysToFill(const HistoryFeature& feature) const;

    /// The columns that it reads, the time and the label aside.
    [[nodiscard]] std::vector<std::string> columns() const;
    /// With only these features, and only the keys that they need.
    [[nodiscard]] HistoryPlan narrowedTo(std::span<const std::string> names) const;
    bool operator==(const HistoryPlan&) const = default;
};

/// Whether the user's lists leave a derived column among the features.
[[nodiscard]] bool isWanted(const RoleChoices& choices, std::string_view name);

/// To the day, the delay and the unreported rows of `timing` it adds every feature that the
/// entities allow, less those that the user left out and that no new column or `condition` names.
/// A name in the user's lists that is neither a column nor such a feature is an InputError.
[[nodiscard]] HistoryPlan planHistory(const Table& table, const Roles& roles,
                                      const HistoryPlan& timing, std::string_view condition = {});

/// A history feature as the models and their explanations know it.
[[nodiscard]] FeatureSpec specOf(const HistoryPlan& plan, const HistoryFeature& feature,
                                 const Wording& wording);
/// Completes the spec of a history feature of which only the name was saved.
void restoreMeasure(FeatureSpec& spec, const HistoryPlan& plan, const Wording& wording);

} // namespace fraudlens

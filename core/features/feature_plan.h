#pragma once

#include "core/features/feature.h"
#include "core/features/history_plan.h"
#include "core/roles/event_time.h"

namespace fraudlens {

/// What features need beyond their own columns. Validation and scoring derive from the same one.
struct FeaturePlan {
    TimeParts time;
    /// Whether hours and weekdays go by the clock in the cell, or by UTC.
    bool localClock = true;
    std::string amount; ///< May be empty.
    AmountRule amountRule;
    HistoryPlan history;

    /// Whether the feature is the size of a purchase that the file writes as a negative number.
    [[nodiscard]] bool negates(const FeatureSpec& spec) const {
        return amountRule.unit < 0 && spec.kind == FeatureKind::Number && spec.column == amount;
    }

    /// The columns of a file that these features are made from, each once.
    [[nodiscard]] std::vector<std::string> columnsFor(std::span<const FeatureSpec> specs) const;
};

/// Those of the table's own columns, in their order. `time` is the event's, or null.
[[nodiscard]] std::vector<FeatureSpec> columnFeatureSpecs(const Table& table, const Roles& roles,
                                                          const Column* time);

/// Finds each spec's column by name, in `history` for a history feature. A missing column is an
/// InputError that names it.
[[nodiscard]] std::vector<Feature> makeFeatures(const FeaturePlan& plan,
                                                std::span<const FeatureSpec> specs,
                                                const std::shared_ptr<const Table>& table,
                                                const std::shared_ptr<const Table>& history = {});

} // namespace fraudlens

#pragma once

#include "core/features/feature.h"
#include "core/features/history_plan.h"
#include "core/roles/event_time.h"
#include "core/table/expression.h"

namespace fraudlens {

/// A new column, with its formula read.
struct ComputedColumn {
    std::string name;
    Expression expression;
    bool spare = false; ///< Made from free text, and not by the user.

    [[nodiscard]] FeatureSpec spec() const {
        return {.name = name,
                .column = name,
                .kind = expression.type == ValueType::Text ? FeatureKind::Category
                                                           : FeatureKind::Number,
                .spare = spare};
    }
};

/// What features need beyond their own columns. Validation and scoring derive from the same one.
struct FeaturePlan {
    TimeParts time;
    /// What expressions call the event's time; empty where one column holds it as it is.
    std::string madeTime;
    /// Whether hours and weekdays go by the clock in the cell, or by UTC.
    bool localClock = true;
    std::string amount; ///< May be empty.
    AmountRule amountRule;
    HistoryPlan history;
    /// Each may use the table's columns, the history and those before it.
    std::vector<ComputedColumn> computed;

    /// Null if there is none.
    [[nodiscard]] const ComputedColumn* findComputed(std::string_view name) const;
    /// These names, and those of all that the computed ones among them are made from.
    [[nodiscard]] std::vector<std::string> withInputs(std::vector<std::string> names) const;
    /// With only the computed columns and the history that these features need.
    [[nodiscard]] FeaturePlan narrowedTo(std::span<const FeatureSpec> specs) const;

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

/// Finds each spec's column by name, in `derived` for a history feature. A computed one is worked
/// out unless it is there too. A missing column is an InputError that names it.
[[nodiscard]] std::vector<Feature> makeFeatures(const FeaturePlan& plan,
                                                std::span<const FeatureSpec> specs,
                                                const std::shared_ptr<const Table>& table,
                                                const std::shared_ptr<const Table>& derived = {});

} // namespace fraudlens

#pragma once

#include "core/base/cache.h"
#include "core/table/table.h"

#include <memory>
#include <span>

namespace fraudlens {

/// What a feature takes from its column. Hours run from 0 to 23, weekdays from 0, Monday, to 6.
enum class FeatureKind { Number, Category, Hour, Weekday };

/// All that is needed to make the same feature from another file.
struct FeatureSpec {
    std::string name;   ///< "Amount", or "TX_DATETIME (hour)".
    std::string column; ///< The user's own column.
    FeatureKind kind = FeatureKind::Number;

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

/// Finds each spec's column by name. A missing column is an InputError that names it.
[[nodiscard]] std::vector<Feature> makeFeatures(const std::shared_ptr<const Table>& table,
                                                std::span<const FeatureSpec> specs);

} // namespace fraudlens

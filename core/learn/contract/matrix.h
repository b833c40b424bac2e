#pragma once

#include "core/base/cache.h"
#include "core/base/row.h"

#include <memory>
#include <span>
#include <vector>

namespace fraudlens {

/// One input of a model: a finite number for every row, tested or trained on.
struct MatrixColumn {
    std::span<const double> values;
    std::shared_ptr<const void> owner;
    /// For bins and sort orders. A column that needs no filling or encoding has the same cache in
    /// every fold, and one cache only ever meets one set of values and labels.
    std::shared_ptr<Cache> cache = std::make_shared<Cache>();
};

/// Columns of equal length, at least one.
using Matrix = std::vector<MatrixColumn>;

[[nodiscard]] inline MatrixColumn makeMatrixColumn(std::vector<double> values) {
    auto owner = std::make_shared<const std::vector<double>>(std::move(values));
    return {.values = *owner, .owner = owner};
}

} // namespace fraudlens

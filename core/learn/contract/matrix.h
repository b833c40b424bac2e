#pragma once

#include "core/base/cache.h"
#include "core/base/number_array.h"
#include "core/base/row.h"

#include <memory>
#include <span>
#include <vector>

namespace fraudlens {

/// One input of a model: a finite number for every row, tested or trained on.
struct MatrixColumn {
    NumberArray values;
    /// For bins and sort orders. A column that needs no filling or encoding has the same cache in
    /// every fold, and one cache only ever meets one set of values and labels.
    std::shared_ptr<Cache> cache = std::make_shared<Cache>();
};

/// Columns of equal length, at least one.
using Matrix = std::vector<MatrixColumn>;

} // namespace fraudlens

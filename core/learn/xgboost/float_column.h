#pragma once

#include "core/base/row.h"

#include <algorithm>
#include <span>

namespace fraudlens::boosting {

/// How one column's values become the `float`s that XGBoost takes. The order is always kept.
class FloatColumn {
public:
    FloatColumn() = default;
    /// Training values that would crowd together or overflow are shifted and scaled first, so that
    /// 1700000000 and 1700000030 stay apart.
    FloatColumn(std::span<const double> values, std::span<const Row> rows);

    [[nodiscard]] float operator()(double value) const {
        constexpr double largest = 1e37; // XGBoost doubles the greatest value for its last bin.
        return static_cast<float>(std::clamp((value - shift_) * scale_, -largest, largest));
    }

    /// The greatest value that becomes a `float` below `cut`.
    [[nodiscard]] double lastBelow(float cut) const;

private:
    double shift_ = 0;
    double scale_ = 1;
};

} // namespace fraudlens::boosting

#include "core/learn/xgboost/float_column.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace fraudlens::boosting {
namespace {

/// Numbers the doubles in ascending order.
double doubleAtRank(std::int64_t rank) {
    return rank < 0 ? -std::bit_cast<double>(-rank) : std::bit_cast<double>(rank);
}

} // namespace

FloatColumn::FloatColumn(std::span<const double> values, std::span<const Row> rows) {
    std::vector<double> sample(std::min<std::size_t>(rows.size(), 255));
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = values[rows[i * rows.size() / sample.size()]];
    }
    std::ranges::sort(sample);
    const double median = sample[sample.size() / 2];
    const double spread = sample[sample.size() * 3 / 4] - sample[sample.size() / 4];
    if (spread < std::abs(median) / 64) {
        shift_ = median;
    }
    const double typical = std::max(std::abs(median), spread);
    if (typical > 1e20 || (typical > 0 && typical < 1e-20)) {
        scale_ = std::ldexp(1.0, -std::clamp(std::ilogb(typical), -1000, 1000));
    }
}

double FloatColumn::lastBelow(float cut) const {
    std::int64_t above = std::bit_cast<std::int64_t>(std::numeric_limits<double>::infinity());
    std::int64_t below = -std::bit_cast<std::int64_t>(std::numeric_limits<double>::max());
    while (below + 1 < above) {
        const std::int64_t middle = std::midpoint(below, above);
        ((*this)(doubleAtRank(middle)) < cut ? below : above) = middle;
    }
    return doubleAtRank(below);
}

} // namespace fraudlens::boosting

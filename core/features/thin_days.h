#pragma once

#include <map>
#include <vector>

namespace fraudlens {

/// A day with a small share of its usual rows, as when an export broke off.
struct ThinDay {
    double day = 0; ///< Counted from day 0.
    double rows = 0;
    double usual = 0;
};

/// `rowsOfDay` are of whole days. Each is compared with the same weekday of the weeks around it.
[[nodiscard]] std::vector<ThinDay> thinDays(const std::map<double, double>& rowsOfDay);

} // namespace fraudlens

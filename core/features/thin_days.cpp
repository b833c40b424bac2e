#include "core/features/thin_days.h"

#include <algorithm>

namespace fraudlens {

std::vector<ThinDay> thinDays(const std::map<double, double>& rowsOfDay) {
    constexpr double fewestUsualRows = 40;
    constexpr double thinShare = 0.2;
    std::vector<ThinDay> thin;
    for (const auto& [day, rows] : rowsOfDay) {
        std::vector<double> alike;
        for (const int weeks : {-4, -3, -2, -1, 1, 2}) {
            if (const auto other = rowsOfDay.find(day + 7 * weeks); other != rowsOfDay.end()) {
                alike.push_back(other->second);
            }
        }
        if (alike.size() < 2) {
            continue;
        }
        // Where days differ much, a thin one must also stand apart from the thinnest of the others.
        std::ranges::sort(alike);
        if (const double usual = alike[(alike.size() - 1) / 2];
            usual >= fewestUsualRows && rows < thinShare * usual && 2 * rows < alike.front()) {
            thin.push_back({day, rows, usual});
        }
    }
    return thin;
}

} // namespace fraudlens

#include "core/table/summary.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// Linear between the two nearest ranks. Each call leaves the values up to its rank in front, so
/// calls must ascend, and `settled` says where the next may begin.
double quantileOf(std::vector<double>& values, double share, std::size_t& settled) {
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin() + static_cast<std::ptrdiff_t>(settled), below, values.end());
    settled = static_cast<std::size_t>(rank);
    const double fraction = rank - std::floor(rank);
    return fraction == 0 ? *below
                         : std::lerp(*below, *std::min_element(below + 1, values.end()), fraction);
}

NumberSummary summaryOf(std::vector<double> values) {
    constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
    const std::size_t missing = std::erase_if(values, [](double x) { return !std::isfinite(x); });
    if (values.empty()) {
        return {0,         missing,   undefined, undefined, undefined,
                undefined, undefined, undefined, undefined};
    }
    const auto count = static_cast<long double>(values.size());
    long double sum = 0;
    for (const double value : values) {
        sum += value;
    }
    const long double mean = sum / count;
    long double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    const auto [least, most] = std::ranges::minmax(values);
    std::size_t settled = 0;
    return {.count = values.size(),
            .missing = missing,
            .mean = static_cast<double>(mean),
            .std = count > 1 ? static_cast<double>(std::sqrt(squares / (count - 1))) : undefined,
            .min = least,
            .q25 = quantileOf(values, 0.25, settled),
            .median = quantileOf(values, 0.5, settled),
            .q75 = quantileOf(values, 0.75, settled),
            .max = most};
}

} // namespace

NumberSummary summarizeNumbers(std::span<const double> values) {
    return summaryOf({values.begin(), values.end()});
}

NumberSummary summarizeNumbers(std::span<const double> values, const LabelledRows& data,
                               RowClass rows) {
    if (rows == RowClass::All) {
        return summarizeNumbers(values);
    }
    const bool positives = rows == RowClass::Positives;
    std::vector<double> ofClass;
    ofClass.reserve(positives ? data.positives : data.rows.size() - data.positives);
    for (const Row row : data.rows) {
        if ((data.labels[row] == 1) == positives) {
            ofClass.push_back(values[row]);
        }
    }
    return summaryOf(std::move(ofClass));
}

} // namespace fraudlens

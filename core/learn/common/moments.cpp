#include "core/learn/common/moments.h"

#include "core/learn/common/chunks.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fraudlens {
namespace {

/// Sums of the distances from a pivot, and of their squares.
struct PivotSums {
    double first = 0;
    double second = 0;
};

/// Four running sums in a fixed order hide the latency of adding.
template <class Values>
PivotSums sumAround(const Values values, std::span<const Row> rows, double unit, double pivot,
                    const std::stop_token& stop) {
    constexpr std::size_t rowsBetweenStops = std::size_t{1} << 20U;
    std::array<double, 4> first{};
    std::array<double, 4> second{};
    const auto add = [&](std::size_t lane, Row row) {
        const double offset = values[row] * unit - pivot;
        first[lane] += offset;
        second[lane] += offset * offset;
    };
    std::size_t next = 0;
    while (next + 4 <= rows.size()) {
        throwIfStopped(stop);
        for (const std::size_t end = std::min(rows.size(), next + rowsBetweenStops);
             next + 4 <= end; next += 4) {
            add(0, rows[next]);
            add(1, rows[next + 1]);
            add(2, rows[next + 2]);
            add(3, rows[next + 3]);
        }
    }
    for (; next < rows.size(); ++next) {
        add(0, rows[next]);
    }
    return {(first[0] + first[1]) + (first[2] + first[3]),
            (second[0] + second[1]) + (second[2] + second[3])};
}

/// The power of two that brings the largest value near 1, and so changes no digit.
double unitFor(const NumberArray& values, const ClassRows& rows) {
    double largest = 0;
    for (const auto& members : rows) {
        for (const Row row : members) {
            largest = std::max(largest, std::abs(values[row]));
        }
    }
    return largest == 0 ? 1 : std::ldexp(1.0, -std::clamp(std::ilogb(largest), -1000, 1000));
}

bool allEqual(const NumberArray& values, std::span<const Row> rows) {
    return std::ranges::all_of(rows, [&](Row row) { return values[row] == values[rows[0]]; });
}

Moments momentsOf(const NumberArray& values, const ClassRows& rows, const std::stop_token& stop) {
    double unit = 1;
    const auto sumBoth = [&](double pivot) {
        return values.visit([&](const auto cells) {
            return std::array{sumAround(cells, rows[0], unit, pivot, stop),
                              sumAround(cells, rows[1], unit, pivot, stop)};
        });
    };
    auto sums = sumBoth(0);
    if (const double squares = sums[0].second + sums[1].second;
        squares > 1e200 || squares < 1e-200) {
        unit = unitFor(values, rows);
        sums = sumBoth(0);
    }
    const auto unscaled = [&](double value) {
        constexpr double largest = std::numeric_limits<double>::max();
        return std::clamp(value / unit, -largest, largest);
    };

    Moments moments;
    bool constant = true;
    for (std::size_t label = 0; label < 2; ++label) {
        // A rounded sum would give a constant column two means, and with them a vote.
        const bool equal = allEqual(values, rows[label]);
        moments.classMeans[label] =
            equal ? values[rows[label][0]] : unscaled(sums[label].first / rows[label].size());
        constant = constant && equal;
    }
    if (constant && moments.classMeans[0] == moments.classMeans[1]) {
        moments.standard.centre = moments.classMeans[0];
        return moments;
    }

    const auto count = static_cast<double>(rows[0].size() + rows[1].size());
    const double mean = (sums[0].first + sums[1].first) / count;
    const double square = (sums[0].second + sums[1].second) / count;
    double variance = square - mean * mean;
    if (variance < square / 16) { // Too many digits cancelled.
        sums = sumBoth(mean);
        const double offset = (sums[0].first + sums[1].first) / count;
        variance = std::max(0.0, (sums[0].second + sums[1].second) / count - offset * offset);
    }
    // Values that differ only by rounding would be blown up into a feature, unless it is
    // all that parts the classes.
    if (!constant &&
        std::sqrt(variance) <= 4 * std::numeric_limits<double>::epsilon() * std::abs(mean)) {
        moments.classMeans.fill(unscaled(mean));
        moments.standard.centre = unscaled(mean);
        return moments;
    }
    moments.standard = {.centre = unscaled(mean),
                        .factor = std::min(unit / std::sqrt(variance), largestScalingFactor)};
    return moments;
}

} // namespace

ClassRows rowsByClass(const TrainingView& view) {
    ClassRows rows;
    rows[0].reserve(view.rows.size());
    for (const Row row : view.rows) {
        rows[view.labels[row]].push_back(row);
    }
    return rows;
}

std::vector<Moments> columnMoments(const Matrix& matrix, const ClassRows& rows,
                                   const std::stop_token& stop) {
    if (rows[0].empty() || rows[1].empty()) {
        throw InputError("The training rows hold only one class.");
    }
    std::vector<Moments> moments(matrix.size());
    forEachChunk(matrix.size(), 1, stop, [&](std::size_t column, std::size_t) {
        moments[column] = momentsOf(matrix[column].values, rows, stop);
    });
    return moments;
}

} // namespace fraudlens

#include "core/table/separation.h"

#include "core/base/random.h"
#include "core/base/sampling.h"
#include "core/base/sorting.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace fraudlens {

ClassRows sampleClasses(std::span<const std::uint8_t> labels, std::size_t most) {
    std::array draws{SampleDraw(std::ranges::count(labels, 0), most),
                     SampleDraw(std::ranges::count(labels, 1), most)};
    Random random(1);
    ClassRows rows;
    for (Row row = 0; row < labels.size(); ++row) {
        const std::uint8_t label = labels[row];
        if (label <= 1 && draws[label].takesNext(random)) {
            rows[label].push_back(row);
        }
    }
    return rows;
}

double separationOf(const NumberArray& numbers, const ClassRows& rows) {
    std::array<std::vector<double>, 2> values;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Row row : rows[side]) {
            values[side].push_back(std::isnan(numbers[row]) ? std::numeric_limits<double>::lowest()
                                                            : numbers[row]);
        }
        sortNumbers(values[side]);
    }
    double widest = 0;
    std::array<std::size_t, 2> passed{};
    while (passed[0] < values[0].size() && passed[1] < values[1].size()) {
        const double cut = std::min(values[0][passed[0]], values[1][passed[1]]);
        for (std::size_t side = 0; side < 2; ++side) {
            while (passed[side] < values[side].size() && values[side][passed[side]] == cut) {
                ++passed[side];
            }
        }
        widest = std::max(widest, std::abs(static_cast<double>(passed[0]) / values[0].size() -
                                           static_cast<double>(passed[1]) / values[1].size()));
    }
    return widest;
}

double separationOf(std::span<const std::uint32_t> codes, const ClassRows& rows) {
    if (rows[0].empty() || rows[1].empty()) {
        return 0;
    }
    using Counts = std::array<std::int64_t, 2>;
    std::unordered_map<std::uint32_t, Counts> counts;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Row row : rows[side]) {
            ++counts[codes[row]][side];
        }
    }
    const Counts sizes{std::ssize(rows[0]), std::ssize(rows[1])};
    const std::int64_t common = (sizes[0] + sizes[1]) / 50;
    std::int64_t gaps = 0;
    std::int64_t pooled = 0;
    for (const auto& [code, count] : counts) {
        const std::int64_t gap = count[1] * sizes[0] - count[0] * sizes[1];
        if (count[0] + count[1] > common || counts.size() <= 10) {
            gaps += std::abs(gap);
        } else {
            pooled += gap;
        }
    }
    return static_cast<double>(gaps + std::abs(pooled)) / 2 / sizes[0] / sizes[1];
}

} // namespace fraudlens

#include "core/learn/trees/histograms.h"

#include "core/learn/trees/for_each_index.h"
#include "core/learn/trees/kernels.h"

namespace fraudlens::trees {

Counts Histograms::below(std::size_t feature, std::size_t bucket) const {
    return {kernels().sum(of(0, feature), bucket), kernels().sum(of(1, feature), bucket)};
}

void Histograms::add(const TrainingTable& table, std::span<const Draws> draws,
                     std::span<const Row> rows, const std::stop_token& stop) {
    count(table, draws, rows, 1, stop);
}

void Histograms::remove(const TrainingTable& table, std::span<const Draws> draws,
                        std::span<const Row> rows, const std::stop_token& stop) {
    count(table, draws, rows, ~0U, stop);
}

void Histograms::remove(const Histograms& part) {
    kernels().subtract(cells_.data(), part.cells_.data(), cells_.size());
}

void Histograms::count(const TrainingTable& table, std::span<const Draws> draws,
                       std::span<const Row> rows, std::uint32_t sign, const std::stop_token& stop) {
    constexpr std::size_t ahead = 16;
    const RowMajor<std::uint8_t>& buckets = table.bucketsByRow();
    const std::size_t features = table.featureCount();
    for (const Row row : rows.first(std::min(ahead, rows.size()))) {
        buckets.prefetch(row);
    }
    forEachIndex(0, rows.size(), stop, [&](std::size_t at) {
        const Row later = rows[std::min(at + ahead, rows.size() - 1)];
        buckets.prefetch(later);
        __builtin_prefetch(&draws[later]);
        const Draws drawn = draws[rows[at]];
        const std::uint32_t change = sign * (drawn >> 1U);
        const std::uint8_t* bucket = buckets.row(rows[at]);
        const std::uint8_t* const end = bucket + features;
        std::uint32_t* cells = of(drawn & 1U, 0);
        constexpr std::ptrdiff_t unrolled = 6;
        for (; end - bucket >= unrolled; bucket += unrolled, cells += unrolled * featureStride) {
#pragma GCC unroll 6
            for (std::ptrdiff_t next = 0; next < unrolled; ++next) {
                cells[next * featureStride + bucket[next]] += change;
            }
        }
        for (; bucket != end; ++bucket, cells += featureStride) {
            cells[*bucket] += change;
        }
    });
}

} // namespace fraudlens::trees

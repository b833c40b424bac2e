#include "core/features/copies.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

/// The same bits for equal values: 0 and -0, and every NaN.
std::uint64_t bitsOf(double value) {
    return std::isnan(value) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(value + 0.0);
}

std::vector<std::uint32_t> hashRows(const Dataset& data, const std::stop_token& stop) {
    constexpr std::size_t chunk = 2048;
    const std::size_t rows = data.table->rowCount;
    std::vector<std::uint32_t> hashes(rows);
    parallelFor((rows + chunk - 1) / chunk, [&](std::size_t index) {
        throwIfStopped(stop);
        const std::size_t first = index * chunk;
        const std::size_t count = std::min(chunk, rows - first);
        std::array<std::uint64_t, chunk> states{};
        const auto absorb = [&](const auto& bitsAt) {
            for (std::size_t row = 0; row < count; ++row) {
                const std::uint64_t mixed = (states[row] ^ bitsAt(first + row)) * goldenStep;
                states[row] = mixed ^ (mixed >> 29U);
            }
        };
        for (const Feature& feature : data.features) {
            if (feature.isCategory()) {
                absorb([&](std::size_t row) { return feature.codes[row]; });
            } else {
                absorb([&](std::size_t row) { return bitsOf(feature.numbers[row]); });
            }
        }
        for (std::size_t row = 0; row < count; ++row) {
            hashes[first + row] = static_cast<std::uint32_t>(mixBits(states[row]));
        }
    });
    return hashes;
}

/// For each row, the first with the same features.
std::vector<Row> firstWithSameFeatures(const Dataset& data, const std::stop_token& stop) {
    constexpr std::size_t lookAhead = 16;
    const std::vector<std::uint32_t> hashes = hashRows(data, stop);
    const auto equal = [&](Row one, Row other) {
        return hashes[one] == hashes[other] &&
               std::ranges::all_of(data.features, [&](const Feature& feature) {
                   return feature.isCategory()
                              ? feature.codes[one] == feature.codes[other]
                              : bitsOf(feature.numbers[one]) == bitsOf(feature.numbers[other]);
               });
    };
    std::vector<Row> slots(std::bit_ceil(2 * hashes.size()), missingCode);
    const std::size_t mask = slots.size() - 1;
    std::vector<Row> first(hashes.size());
    forEachRow(hashes.size(), stop, [&](Row row) {
        __builtin_prefetch(&slots[hashes[std::min(row + lookAhead, hashes.size() - 1)] & mask]);
        std::size_t place = hashes[row] & mask;
        while (slots[place] != missingCode && !equal(slots[place], row)) {
            place = (place + 1) & mask;
        }
        first[row] = slots[place] = std::min(slots[place], row);
    });
    return first;
}

} // namespace

void findEqualRows(Dataset& data, std::span<const std::uint8_t> labels,
                   const std::stop_token& stop) {
    std::vector<Row>& first = data.firstEqualRow;
    if (data.features.empty()) {
        first.resize(labels.size());
        std::iota(first.begin(), first.end(), Row{0});
        return;
    }
    first = firstWithSameFeatures(data, stop);

    std::vector<std::uint8_t> classesSeen(first.size());
    forEachRow(first.size(), stop, [&](Row row) { classesSeen[first[row]] |= 1U << labels[row]; });
    // A set with several labels splits; its first row leads the part that has its own label.
    std::array<std::vector<Row>, noLabel + 1> leaders;
    forEachRow(first.size(), stop, [&](Row row) {
        const Row set = first[row];
        data.conflictingRows += labels[row] != noLabel && (classesSeen[set] & 3U) == 3U ? 1 : 0;
        if (labels[row] != labels[set]) {
            std::vector<Row>& ofLabel = leaders[labels[row]];
            ofLabel.resize(first.size(), missingCode);
            first[row] = ofLabel[set] = std::min(ofLabel[set], row);
        }
    });
}

} // namespace fraudlens

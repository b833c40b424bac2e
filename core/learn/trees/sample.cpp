#include "core/learn/trees/sample.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/learn/trees/kernels.h"

namespace fraudlens::trees {
namespace {

Sample emptySample(const TrainingTable& table) {
    Sample sample{.draws{table.labels().begin(), table.labels().end()}};
    sample.histograms.clear(table.featureCount());
    return sample;
}

/// Counts up to `samplesPerPass` samples at once: a row's draws in all of them are one vector.
void countTogether(const TrainingTable& table, std::span<Sample> samples,
                   const std::stop_token& stop) {
    constexpr std::size_t blockRows = 2048;
    const std::size_t rows = table.rowCount();
    std::vector<std::uint8_t> times(rows * samplesPerPass);
    parallelFor((rows + blockRows - 1) / blockRows, [&](std::size_t block) {
        throwIfStopped(stop);
        const std::size_t end = std::min(rows, (block + 1) * blockRows);
        for (std::size_t lane = 0; lane < samples.size(); ++lane) {
            const Draws* const from = samples[lane].draws.data();
            std::uint8_t* const to = &times[lane];
#pragma GCC unroll 4
            for (std::size_t row = block * blockRows; row < end; ++row) {
                to[row * samplesPerPass] = from[row] >> 1U;
            }
        }
    });
    parallelFor(table.featureCount(), [&](std::size_t feature) {
        throwIfStopped(stop);
        alignas(64) std::array<std::uint32_t, 2 * bucketCount * samplesPerPass> cells{};
        kernels().countSamples(table.sorted(feature).buckets(), table.labels().data(), times.data(),
                               cells.data());
        for (std::size_t lane = 0; lane < samples.size(); ++lane) {
            for (std::size_t cell = 0; cell < 2 * bucketCount; ++cell) {
                samples[lane].histograms.of(cell / bucketCount, feature)[cell % bucketCount] =
                    cells[cell * samplesPerPass + lane];
            }
        }
    });
}

} // namespace

Sample wholeSample(const TrainingTable& table, const std::stop_token& stop) {
    Sample sample = emptySample(table);
    for (const Row row : table.trainingRows()) {
        sample.draws[row] += 2;
    }
    countTogether(table, {&sample, 1}, stop);
    return sample;
}

std::vector<Sample> bootstrapSamples(const TrainingTable& table,
                                     std::span<const std::uint64_t> seeds,
                                     const std::stop_token& stop) {
    std::vector<Sample> samples(seeds.size());
    parallelFor(seeds.size(), [&](std::size_t at) {
        throwIfStopped(stop);
        const std::span<const Row> rows = table.trainingRows();
        // The chance that a row is drawn the 128 times that would overflow is below 1e-200.
        std::vector<std::uint8_t> times(rows.size());
        std::uint8_t* const timesOf = times.data();
        Random random(seeds[at]);
        for (std::size_t drawn = 0; drawn < rows.size(); ++drawn) {
            timesOf[random.below(rows.size())] += 2;
        }
        samples[at] = emptySample(table);
        Draws* const draws = samples[at].draws.data();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            draws[rows[index]] += timesOf[index];
        }
    });
    for (std::size_t first = 0; first < samples.size(); first += samplesPerPass) {
        const std::size_t count = std::min(samplesPerPass, samples.size() - first);
        countTogether(table, std::span(samples).subspan(first, count), stop);
    }
    return samples;
}

} // namespace fraudlens::trees

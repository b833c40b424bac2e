#include "core/learn/trees/sample.h"

#include "core/base/random.h"
#include "core/learn/common/chunks.h"
#include "core/learn/trees/for_each_index.h"
#include "core/learn/trees/kernels.h"

namespace fraudlens::trees {

void Sampler::clear(Sample& sample) const {
    sample.draws.assign(table_.labels().begin(), table_.labels().end());
    sample.histograms.clear(withHistograms_ ? table_.featureCount() : 0);
}

const Sample& Sampler::whole() {
    samples_.resize(1);
    Sample& sample = samples_[0];
    clear(sample);
    for (const Row row : table_.trainingRows()) {
        sample.draws[row] += 2;
    }
    countTogether(samples_);
    return sample;
}

std::span<const Sample> Sampler::bootstrap(std::span<const std::uint64_t> seeds) {
    samples_.resize(seeds.size());
    parallelFor(seeds.size(), [&](std::size_t at) {
        const std::span<const Row> rows = table_.trainingRows();
        // The chance that a row is drawn the 128 times that would overflow is below 1e-200.
        std::vector<std::uint8_t> times(rows.size());
        std::uint8_t* const timesOf = times.data();
        forEachIndex(0, rows.size(), stop_, [=, random = Random(seeds[at])](std::size_t) mutable {
            timesOf[random.below(rows.size())] += 2;
        });
        clear(samples_[at]);
        Draws* const draws = samples_[at].draws.data();
#pragma GCC unroll 4
        for (std::size_t index = 0; index < rows.size(); ++index) {
            draws[rows[index]] += timesOf[index];
        }
    });
    for (std::size_t first = 0; first < samples_.size(); first += samplesPerPass) {
        countTogether(
            std::span(samples_).subspan(first, std::min(samplesPerPass, samples_.size() - first)));
    }
    return samples_;
}

// A row's draws in all the samples make one vector, which is added to its bucket at once.
void Sampler::countTogether(std::span<Sample> samples) {
    if (!withHistograms_) {
        for (Sample& sample : samples) {
            sample.counts = {};
            for (const Draws drawn : sample.draws) {
                sample.counts = sample.counts + countsOf(tallyOf(drawn));
            }
        }
        return;
    }
    constexpr std::size_t blockRows = 512;
    const std::size_t rows = table_.rowCount();
    times_.resize(rows * samplesPerPass);
    parallelFor((rows + blockRows - 1) / blockRows, [&](std::size_t block) {
        throwIfStopped(stop_);
        const std::size_t end = std::min(rows, (block + 1) * blockRows);
        for (std::size_t lane = 0; lane < samples.size(); ++lane) {
            const Draws* const from = samples[lane].draws.data();
            std::uint8_t* const to = &times_[lane];
#pragma GCC unroll 4
            for (std::size_t row = block * blockRows; row < end; ++row) {
                to[row * samplesPerPass] = from[row] >> 1U;
            }
        }
    });
    // Several features read each stretch of the draws while it is in the cache. A row is drawn once
    // on average, so a stretch's draws stay far below what 16 bits hold.
    constexpr std::size_t featuresTogether = 8;
    constexpr std::size_t stretchRows = 16'384;
    constexpr std::size_t cellCount = 2 * bucketCount * samplesPerPass;
    struct alignas(64) StretchCells : std::array<std::uint16_t, cellCount> {};
    forEachChunk(
        table_.featureCount(), featuresTogether, stop_, [&](std::size_t begin, std::size_t end) {
            const auto ofStretch = std::make_unique<StretchCells>();
            std::vector<std::array<std::uint32_t, cellCount>> cells(end - begin);
            for (std::size_t first = 0; first < rows; first += stretchRows) {
                throwIfStopped(stop_);
                for (std::size_t feature = begin; feature < end; ++feature) {
                    kernels().countSamples(table_.sorted(feature).buckets().subspan(
                                               first, std::min(stretchRows, rows - first)),
                                           &table_.labels()[first], &times_[first * samplesPerPass],
                                           ofStretch->data());
                    kernels().moveCounts(ofStretch->data(), cells[feature - begin].data(),
                                         cellCount);
                }
            }
            for (std::size_t feature = begin; feature < end; ++feature) {
                for (std::size_t lane = 0; lane < 2 * samples.size(); ++lane) {
                    std::uint32_t* const to = samples[lane / 2].histograms.of(lane % 2, feature);
                    const std::uint32_t* const from =
                        &cells[feature - begin][lane % 2 * bucketCount * samplesPerPass + lane / 2];
                    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket) {
                        to[bucket] = from[bucket * samplesPerPass];
                    }
                }
            }
        });
    for (Sample& sample : samples) {
        sample.counts = sample.histograms.below(0, bucketCount);
    }
}

} // namespace fraudlens::trees

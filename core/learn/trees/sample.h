#pragma once

#include "core/learn/trees/histograms.h"

namespace fraudlens::trees {

/// The rows that one tree grows from: all of them, or a bootstrap sample.
struct Sample {
    std::vector<Draws> draws; ///< For every row of the table.
    Counts counts;
    Histograms histograms; ///< Only if they were asked for.
};

/// Makes samples, which last until its next call.
class Sampler {
public:
    Sampler(const TrainingTable& table, bool withHistograms, std::stop_token stop)
        : table_(table), withHistograms_(withHistograms), stop_(std::move(stop)) {}

    /// Every training row, once.
    [[nodiscard]] const Sample& whole();
    /// A bootstrap sample for each seed. Up to `samplesPerPass` cost as much to count as one.
    [[nodiscard]] std::span<const Sample> bootstrap(std::span<const std::uint64_t> seeds);

private:
    void clear(Sample& sample) const;
    void countTogether(std::span<Sample> samples);

    const TrainingTable& table_;
    bool withHistograms_;
    std::stop_token stop_;
    std::vector<Sample> samples_;
    std::vector<std::uint8_t> times_;
};

} // namespace fraudlens::trees

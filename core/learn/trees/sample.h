#pragma once

#include "core/learn/trees/histograms.h"

namespace fraudlens::trees {

/// The rows that one tree grows from.
struct Sample {
    std::vector<Draws> draws; ///< For every row of the table.
    Histograms histograms;
};

/// Every training row, once.
[[nodiscard]] Sample wholeSample(const TrainingTable& table, const std::stop_token& stop);

/// A bootstrap sample for each seed. Up to `samplesPerPass` cost as much to count as one.
[[nodiscard]] std::vector<Sample> bootstrapSamples(const TrainingTable& table,
                                                   std::span<const std::uint64_t> seeds,
                                                   const std::stop_token& stop);

} // namespace fraudlens::trees

#pragma once

#include "core/learn/trees/counts.h"
#include "core/learn/trees/training_table.h"

namespace fraudlens::trees {

/// A node's rows, counted by class, feature and bucket.
class Histograms {
public:
    void clear(std::size_t features) {
        classSize_ = features * featureStride;
        cells_.assign(2 * classSize_, 0);
    }

    [[nodiscard]] std::uint32_t* of(std::size_t label, std::size_t feature) {
        return &cells_[label * classSize_ + feature * featureStride];
    }
    [[nodiscard]] const std::uint32_t* of(std::size_t label, std::size_t feature) const {
        return &cells_[label * classSize_ + feature * featureStride];
    }
    [[nodiscard]] Counts at(std::size_t feature, std::size_t bucket) const {
        return {of(0, feature)[bucket], of(1, feature)[bucket]};
    }
    /// The rows in the buckets below this one.
    [[nodiscard]] Counts below(std::size_t feature, std::size_t bucket) const;

    void add(const TrainingTable& table, std::span<const Draws> draws, std::span<const Row> rows,
             const std::stop_token& stop);
    void remove(const TrainingTable& table, std::span<const Draws> draws, std::span<const Row> rows,
                const std::stop_token& stop);
    void remove(const Histograms& part);

private:
    /// The extra cache line keeps the features' first buckets, where all the rows of yes-or-no
    /// columns fall, from competing for the same few cache sets.
    static constexpr std::size_t featureStride = bucketCount + 16;

    void count(const TrainingTable& table, std::span<const Draws> draws, std::span<const Row> rows,
               std::uint32_t sign, const std::stop_token& stop);

    std::size_t classSize_ = 0;
    std::vector<std::uint32_t> cells_;
};

} // namespace fraudlens::trees

#pragma once

#include "core/learn/contract/learner.h"

#include <vector>

namespace fraudlens::boosting {

/// Some rows with each value as a byte: the number of its column's cuts that lie below it.
struct Binned {
    /// The spare bytes at the end of each column, for vector loads.
    static constexpr std::size_t padding = 64;

    std::vector<std::vector<std::uint8_t>> columns;
    std::vector<std::uint8_t> labels;

    [[nodiscard]] std::size_t rows() const { return labels.size(); }
    [[nodiscard]] Binned take(std::span<const Row> places) const;
};

/// Up to 255 for each column, ascending.
using Cuts = std::vector<std::vector<double>>;

/// Half of a column's cuts go by the positives' own values, as even quantiles cannot see a thin
/// tail in which they lie.
[[nodiscard]] Cuts placeCuts(const TrainingView& view, const std::stop_token& stop);
/// Of the view's rows, in their order.
[[nodiscard]] Binned binRows(const TrainingView& view, const Cuts& cuts,
                             const std::stop_token& stop);

} // namespace fraudlens::boosting

#pragma once

#include "core/explore/overview.h"
#include "core/fitting/predictor.h"

namespace fraudlens {

/// How the score moves with one feature: the mean score of held-out rows when that feature is set
/// to each value in turn, and all else stays.
struct Response {
    std::size_t feature = 0;
    /// Values across the histogram, or the places of the bars when the summary has bars.
    std::vector<double> values;
    std::vector<double> negatives;
    std::vector<double> positives;
};

[[nodiscard]] Response measureResponse(const Dataset& data, const Predictor& fitted,
                                       std::span<const Row> heldOut, std::size_t feature,
                                       const Facet& summary, const std::stop_token& stop);

} // namespace fraudlens

#pragma once

#include "core/explore/pair.h"

namespace fraudlens {

/// Pairs of columns, those that together part the classes best first, and none that only repeats a
/// column of several before it. Without a label, the first columns in turn. It is a guide to where
/// to look, so it goes by a sample of each class.
[[nodiscard]] std::vector<FacetPair> bestPairs(const Overview& overview, const Dataset& data,
                                               const std::stop_token& stop = {});

} // namespace fraudlens

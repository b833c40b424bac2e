#pragma once

#include "core/features/dataset.h"
#include "core/fitting/predictor.h"

namespace fraudlens {

struct ColumnDrop {
    std::string column;
    std::string shown;
    double drop = 0;
};

struct ShuffleOptions {
    std::uint64_t seed = 0;
    std::optional<double> trueShare;
};

/// Permutation importance. For each of the user's columns in turn: how far AP on these held-out
/// rows falls when its values are shuffled among them.
[[nodiscard]] std::vector<ColumnDrop> shuffleDrops(const Dataset& data, const Predictor& model,
                                                   std::span<const Row> rows,
                                                   const ShuffleOptions& options,
                                                   const std::stop_token& stop);

} // namespace fraudlens

#pragma once

#include "core/learn/knn/index.h"
#include "core/learn/knn/query.h"

namespace fraudlens::knn {

/// For each of `rows`, the positives' share of its k nearest training rows. The index must hold
/// at least k rows.
[[nodiscard]] std::vector<double> neighbourShares(const Question& question, const Index& index,
                                                  std::span<const Row> rows,
                                                  const std::stop_token& stop);

struct NearRow {
    Row row;
    bool positive;
    double squaredDistance;
};

/// The k nearest training rows and any that tie with the last of them, nearest first.
[[nodiscard]] std::vector<NearRow> nearestRows(const Question& question, const Index& index,
                                               Row row);

} // namespace fraudlens::knn

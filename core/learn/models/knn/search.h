#pragma once

#include "core/learn/models/knn/point_tree.h"
#include "core/learn/models/knn/query.h"

namespace fraudlens::knn {

/// For each of `rows`, the positives' share of its k nearest training rows. The trees must hold
/// at least k rows between them.
[[nodiscard]] std::vector<double>
neighbourShares(const Question& question, const PointTree& negatives, const PointTree& positives,
                std::span<const Row> rows, const std::stop_token& stop);

struct NearRow {
    Row row;
    bool positive;
    double squaredDistance;
};

/// The k nearest training rows and any that tie with the last of them, nearest first.
[[nodiscard]] std::vector<NearRow> nearestRows(const Question& question, const PointTree& negatives,
                                               const PointTree& positives, Row row);

} // namespace fraudlens::knn

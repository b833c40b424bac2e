#pragma once

#include "core/learn/knn/space.h"

#include <limits>

namespace fraudlens::knn {

/// What the queries of one search have in common.
struct Question {
    const Space& space;
    const Matrix& tested;
    std::size_t k;
};

/// One tested row and the training rows that may still be among its k nearest.
///
/// Rows are first held with their `float` distance. Exact distances, which cost a cache miss for
/// each column, are computed only if a positive stays in the running or many rows are too close
/// to call.
class Query {
public:
    struct Candidate {
        float distance;
        Row row;
        std::uint32_t copies;
        bool positive;
    };

    /// Writes the row's standardised values to `point`, which must be zero and outlive the query.
    void start(const Question& question, Row row, std::span<float> point);

    [[nodiscard]] std::span<const float> point() const { return point_; }

    /// No row or box with a greater `float` distance can hold a neighbour or tie with one.
    [[nodiscard]] float reach() const { return reach_; }

    [[nodiscard]] bool holdsPositive() const { return positives_ > 0; }

    /// Narrows the reach, knowing that k rows lie within this distance, `float` or exact.
    void limit(double distance);

    /// Each training row is offered at most once.
    void offer(const Question& question, const Candidate& candidate);

    /// The positives' share of the k nearest of the rows offered.
    [[nodiscard]] double score(const Question& question);

private:
    /// All the rows at one exact distance.
    struct Shell {
        double distance;
        std::uint32_t rows;
        std::uint32_t positives;
    };

    void confirm(const Question& question);

    std::span<const float> point_;
    std::vector<Candidate> candidates_; ///< Nearest first.
    std::vector<Shell> shells_;         ///< Nearest first.
    double slack_ = 0;
    double stretch_ = 1;
    float reach_ = std::numeric_limits<float>::infinity();
    Row row_ = 0;
    std::uint32_t positives_ = 0; ///< Candidates and shells that hold any.
};

} // namespace fraudlens::knn

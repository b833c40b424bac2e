#pragma once

#include "core/base/row.h"

#include <span>
#include <vector>

namespace fraudlens {

/// One row that is a hit or a miss: an alert that is right, say, or a positive that is caught.
struct Trial {
    Row row = 0;
    bool hit = false;
};

/// Measures how hits come in runs on one owner, such as a card or a terminal: the design effect of
/// clustered trials.
class Clumping {
public:
    /// `owners` has a number for each row of the table, and must outlive this.
    explicit Clumping(std::span<const std::uint32_t> owners) : owners_(owners) {}

    /// How many trials tell no more than one independent trial would: at least 1. An owner counts
    /// separately in each part.
    [[nodiscard]] double ratio(std::span<const std::vector<Trial>> parts);

private:
    /// The sum over the owners of (hits − share × trials)².
    [[nodiscard]] double squares(std::span<const Trial> trials, double share);

    std::span<const std::uint32_t> owners_;
    std::vector<double> sums_;
};

} // namespace fraudlens

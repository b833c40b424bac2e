#pragma once

#include "core/learn/contract/learner.h"

#include <numeric>

namespace fraudlens {

/// All that a hand-made model learns about one column.
struct ClassMeans {
    double negative = 0;
    double positive = 0;

    [[nodiscard]] double midpoint() const { return std::midpoint(negative, positive); }

    /// Whether `value` lies strictly on the positives' side. Equal means have no such side.
    [[nodiscard]] bool votesFor(double value) const {
        return positive > negative ? value > midpoint() : positive < negative && value < midpoint();
    }
};

/// A fitted handmade, handmade-flat or handmade-weighted model.
class HandmadeModel : public RowByRowModel {
public:
    /// One for each matrix column.
    [[nodiscard]] std::span<const ClassMeans> means() const { return means_; }

protected:
    explicit HandmadeModel(std::vector<ClassMeans> means) : means_(std::move(means)) {}

private:
    std::vector<ClassMeans> means_;
};

} // namespace fraudlens

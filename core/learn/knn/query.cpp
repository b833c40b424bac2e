#include "core/learn/knn/query.h"

#include <algorithm>

namespace fraudlens::knn {

// Rounding both points to float and summing n squares leaves a distance r within e·D + a of the
// exact D, where e = (n + 8)·2^-24 and a = 2^-23·|query|. A row no further than one at r therefore
// measures at most g·r + (g + 1)·a, with g = (1 + e) / (1 - e). For any h > 0 the square of that is
// at most g²·(1 + h)·r² + (g + 1)²·(1 + 1/h)·a². With h = 2^-16, and room for underflow and for
// the rounding of the reach itself, those two parts are below the stretch and the slack.
void Query::start(const Question& question, Row row, std::span<float> point) {
    constexpr double largest = 1e15; // Sums of such squares stay finite in a float.
    const Space& space = question.space;
    double squaredNorm = 0;
    for (std::size_t column = 0; column < space.columns(); ++column) {
        const double value = space.scalings[column](question.tested[column].values[row]);
        squaredNorm += value * value;
        point[column] = static_cast<float>(std::clamp(value, -largest, largest));
    }
    row_ = row;
    point_ = point;
    stretch_ = 1 + 6 * (space.columns() + 8) * 0x1p-24 + 0x1p-15;
    slack_ = squaredNorm < largest * largest ? squaredNorm * 0x1p-27 + 1e-25
                                             : std::numeric_limits<double>::infinity();
}

void Query::limit(double distance) {
    if (const double reach = distance * stretch_ + slack_;
        reach < reach_ && reach < std::numeric_limits<float>::max()) {
        reach_ = static_cast<float>(reach);
    }
}

void Query::offer(const Question& question, const Candidate& candidate) {
    if (candidate.distance > reach_) {
        return;
    }
    candidates_.reserve(question.k + 1);
    auto place = candidates_.insert(candidates_.end(), candidate);
    for (; place != candidates_.begin() && place[-1].distance > candidate.distance; --place) {
        *place = place[-1];
    }
    *place = candidate;
    positives_ += candidate.positive ? 1 : 0;

    if (candidate.copies >= question.k) {
        limit(candidate.distance);
    }
    if (candidates_.size() >= question.k) {
        limit(candidates_[question.k - 1].distance);
    }
    while (candidates_.back().distance > reach_) {
        positives_ -= candidates_.back().positive ? 1 : 0;
        candidates_.pop_back();
    }
    if (constexpr std::size_t tooCloseToCall = 16;
        candidates_.size() > question.k + tooCloseToCall) {
        confirm(question);
    }
}

void Query::confirm(const Question& question) {
    for (const Candidate& candidate : candidates_) {
        const double distance = question.space.distance(question.tested, row_, candidate.row);
        auto shell = std::ranges::lower_bound(shells_, distance, {}, &Shell::distance);
        if (shell == shells_.end() || shell->distance != distance) {
            shell = shells_.insert(shell, {distance, 0, 0});
        }
        shell->rows += candidate.copies;
        shell->positives += candidate.positive ? candidate.copies : 0;
    }
    candidates_.clear();

    positives_ = 0;
    std::size_t rows = 0;
    for (std::size_t i = 0; i < shells_.size(); ++i) {
        positives_ += shells_[i].positives > 0 ? 1 : 0;
        rows += shells_[i].rows;
        if (rows >= question.k) {
            shells_.resize(i + 1);
            limit(shells_[i].distance);
        }
    }
}

double Query::score(const Question& question) {
    if (!holdsPositive()) {
        return 0;
    }
    // Only k rows are in reach, so their order does not matter.
    if (shells_.empty() && candidates_.size() == question.k &&
        std::ranges::max(candidates_, {}, &Candidate::copies).copies == 1) {
        return static_cast<double>(positives_) / static_cast<double>(question.k);
    }
    confirm(question);
    std::size_t places = question.k;
    std::size_t positives = 0;
    for (const Shell& shell : std::span(shells_).first(shells_.size() - 1)) {
        places -= shell.rows;
        positives += shell.positives;
    }
    // One division of whole numbers, so that equal shares are equal scores.
    const Shell& last = shells_.back();
    return static_cast<double>(positives * last.rows + places * last.positives) /
           static_cast<double>(question.k * last.rows);
}

} // namespace fraudlens::knn

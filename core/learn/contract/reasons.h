#pragma once

#include "core/base/row.h"

#include <vector>

namespace fraudlens {

/// What the contributions add up to, with the base.
enum class ReasonScale { Score, LogOdds, NoSum };

struct Neighbour {
    Row row = 0; ///< In the training view's matrix.
    bool positive = false;
    double distance = 0;
    double share = 0;  ///< Its part of the vote; the shares add up to 1.
    bool made = false; ///< By SMOTE, starting from that row.
};

/// Why a model gave one row its score.
struct Reasons {
    ReasonScale scale = ReasonScale::NoSum;
    double base = 0;
    std::vector<double> contributions; ///< One for each matrix column, or none.
    std::vector<Neighbour> neighbours;
};

} // namespace fraudlens

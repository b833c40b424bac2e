#pragma once

#include "core/learn/common/moments.h"
#include "core/learn/knn/distances.h"

namespace fraudlens::knn {

/// The training values and the units in which distances are measured.
struct Space {
    Matrix matrix;
    std::vector<Scaling> scalings;

    [[nodiscard]] std::size_t columns() const { return matrix.size(); }

    [[nodiscard]] std::size_t paddedColumns() const {
        return (columns() + vectorFloats - 1) / vectorFloats * vectorFloats;
    }

    /// The squared distance that decides every score. Subtracting before scaling keeps 4 exactly
    /// as far from 3 as from 5.
    [[nodiscard]] double distance(const Matrix& tested, Row row, Row trained) const {
        double sum = 0;
        for (std::size_t column = 0; column < columns(); ++column) {
            const double gap = scalings[column].between(tested[column].values[row],
                                                        matrix[column].values[trained]);
            sum += gap * gap;
        }
        return sum;
    }
};

} // namespace fraudlens::knn

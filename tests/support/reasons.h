#pragma once

#include "core/learn/contract/learner.h"

namespace fraudlens::test {

[[nodiscard]] inline Reasons reasonsOf(const Model& model, const Matrix& matrix, Row row) {
    return model.explainRows(matrix, {&row, 1}, {}).front();
}

} // namespace fraudlens::test

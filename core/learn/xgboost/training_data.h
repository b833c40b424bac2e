#pragma once

#include "core/learn/contract/learner.h"
#include "core/learn/xgboost/float_column.h"

namespace fraudlens::boosting {

/// One of XGBoost's objects, with the function that frees it.
using Handle = std::unique_ptr<void, int (*)(void*)>;

/// Throws XGBoost's last error unless `status` is 0.
void check(int status);

/// The training rows as XGBoost takes them.
struct DenseRows {
    DenseRows(const TrainingView& view, const std::stop_token& stop);

    std::vector<FloatColumn> columns;
    std::vector<float> cells;     ///< Row by row.
    std::vector<float> quantiles; ///< The same way: the values where each column's bins begin.
};

/// The rows, binned by XGBoost at those values.
[[nodiscard]] Handle binnedRows(const DenseRows& rows, unsigned threads,
                                const std::stop_token& stop);

} // namespace fraudlens::boosting

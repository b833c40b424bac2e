#pragma once

#include "core/scoring/trained_model.h"
#include "core/sql/dialect.h"

namespace fraudlens {

struct SqlRequest {
    SqlEngine engine = SqlEngine::DuckDb;
    std::string table;
    bool withFeatures = false; ///< Also a column for each feature, to look into a score.
};

struct SqlQuery {
    std::string text;  ///< It starts with a comment that names the model and says the following.
    std::string needs; ///< What the table must hold, in a sentence or two.
};

/// One SELECT that gives the table's rows with `score`, `alert` and any `decision`. A model that
/// cannot be written, or is too much for the engine, is an InputError that names the nearest that
/// can.
[[nodiscard]] SqlQuery exportSql(const TrainedModel& model, const SqlRequest& request);

} // namespace fraudlens

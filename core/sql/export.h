#pragma once

#include "core/scoring/trained_model.h"
#include "core/sql/dialect.h"

namespace fraudlens {

/// What the table must hold, in a sentence or two.
[[nodiscard]] std::string sqlNeeds(const TrainedModel& model);

/// One SELECT that gives the table's rows with `score` and `alert`. A model that cannot be written,
/// or is too large for the engine, is an InputError that names the nearest that can.
[[nodiscard]] std::string exportSql(const TrainedModel& model, SqlEngine engine,
                                    std::string_view table);

} // namespace fraudlens

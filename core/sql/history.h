#pragma once

#include "core/sql/cells.h"

namespace fraudlens::sql {

/// The name of a term that gives the feature through window functions.
[[nodiscard]] std::string historyTerm(Cells& cells, const HistoryPlan& plan,
                                      const HistoryFeature& feature);

} // namespace fraudlens::sql

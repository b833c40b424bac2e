#pragma once

#include "core/explain/row_reasons.h"
#include "core/scoring/score_file.h"

namespace fraudlens {

struct TypedScore : RowExplanation {
    Decision decision = Decision::Allow;
    std::string rule; ///< As `ruleReason` gives it.
    bool byTwin = false;
};

/// One typed transaction: a cell for each of the model's columns. Its history is that of the
/// scored file, if one is given, or else the model's own.
[[nodiscard]] TypedScore scoreCells(const TrainedModel& model, std::span<const std::string> cells,
                                    const ScoredTable* scored = nullptr);

/// The cells that the model needs, from a row of a table that has its columns.
[[nodiscard]] std::vector<std::string> cellsOfRow(const TrainedModel& model, const Table& table,
                                                  Row row);
/// The same from pasted text: a header and a line, or one line laid out as the model's columns
/// are or as one of `layouts` is.
[[nodiscard]] std::vector<std::string>
cellsOfText(const TrainedModel& model, std::string_view text,
            std::span<const std::shared_ptr<const Table>> layouts);

} // namespace fraudlens

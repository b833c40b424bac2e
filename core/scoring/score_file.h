#pragma once

#include "core/base/progress.h"
#include "core/explain/row_list.h"
#include "core/explain/row_reasons.h"
#include "core/scoring/score_tally.h"

namespace fraudlens {

/// Writes a file's rows again, in order and in its own dialect, with `score` and `alert` added.
/// It holds only a few megabytes of rows at a time.
ScoreSummary writeScoredFile(const TrainedModel& model, const std::filesystem::path& input,
                             const ReadOptions& options, Destination destination,
                             const Progress& progress = {}, const std::stop_token& stop = {});

/// A whole file and its scores, for looking through.
struct ScoredTable {
    std::filesystem::path path;
    ReadOptions options;
    RowList ranked;
    RowList alerts;
    std::vector<Feature> features;
    ScoreSummary summary;
};

[[nodiscard]] ScoredTable scoreTable(const TrainedModel& model, const std::filesystem::path& input,
                                     const ReadOptions& options, const std::stop_token& stop = {});

/// One typed transaction: a cell for each of the model's columns.
[[nodiscard]] RowExplanation scoreCells(const TrainedModel& model,
                                        std::span<const std::string> cells);

/// The cells that the model needs, from a row of a table that has its columns.
[[nodiscard]] std::vector<std::string> cellsOfRow(const TrainedModel& model, const Table& table,
                                                  Row row);

/// The same from pasted text: a header and a line, or one line laid out as the model's columns
/// are or as one of `layouts` is.
[[nodiscard]] std::vector<std::string>
cellsOfText(const TrainedModel& model, std::string_view text,
            std::span<const std::shared_ptr<const Table>> layouts);

} // namespace fraudlens

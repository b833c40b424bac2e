#pragma once

#include "core/base/progress.h"
#include "core/explain/row_list.h"
#include "core/scoring/score_tally.h"

namespace fraudlens {

/// In brief: the rule that applies to each of these rows, and what raised its score.
[[nodiscard]] std::vector<std::string> reasonsOf(const ReadyRows& ready, std::span<const Row> rows,
                                                 const std::stop_token& stop);

/// Writes a file's rows again, in order and in its own dialect, with `score`, `alert` and any
/// `decision` added. It holds only a few megabytes of rows at a time, and the history that the
/// model needs. Rows from standard input are answered as they arrive.
ScoreSummary writeScoredFile(const TrainedModel& model, const ScoreRequest& request,
                             Destination destination, const Progress& progress = {},
                             const std::stop_token& stop = {});

/// A whole file and its scores, for looking through. The model must outlive it.
struct ScoredTable {
    ScoreRequest request;
    RowList ranked;
    RowList alerts;
    ReadyRows ready;
    ScoreSummary summary;
    ScoringHistory history;

    std::string fingerprint; ///< Of the file alone, without its second files.

    [[nodiscard]] std::vector<double> scoresInFileOrder() const;
};

[[nodiscard]] ScoredTable scoreTable(const TrainedModel& model, const ScoreRequest& request,
                                     const std::stop_token& stop = {});

/// As writeScoredFile, with the scores that are at hand. The file is read again for its own cells,
/// so one that has changed is an InputError.
ScoreSummary writeScoredTable(const ScoredTable& scored, const ScoreRequest& request,
                              Destination destination, const Progress& progress = {},
                              const std::stop_token& stop = {});

/// As `reasonsOf`, with "Block." in front where the score blocks the row.
[[nodiscard]] std::vector<std::string>
decidedReasonsOf(const ScoredTable& scored, std::span<const Row> rows, const std::stop_token& stop);

} // namespace fraudlens

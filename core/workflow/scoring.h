#pragma once
// Putting a saved model to work, for the window and the commands alike. With a case book, the
// book's rows are the history, and the file's rows and alerts go into it.

#include "core/scoring/score_file.h"

namespace fraudlens {

/// For looking through. `book` may be empty.
[[nodiscard]] ScoredTable scoreWhole(const TrainedModel& model, ScoreRequest request,
                                     const std::filesystem::path& book,
                                     const std::stop_token& stop = {});

/// Writes the rows with their scores. The book, if there is one, is changed only once they are
/// written.
[[nodiscard]] ScoreSummary scoreToFile(const TrainedModel& model, ScoreRequest request,
                                       Destination destination, const std::filesystem::path& book,
                                       const Progress& progress = {},
                                       const std::stop_token& stop = {});

/// Writes what `scoreWhole` gave, with reasons and any probabilities.
[[nodiscard]] ScoreSummary exportScored(const ScoredTable& scored, const Destination& destination,
                                        const Progress& progress = {},
                                        const std::stop_token& stop = {});

} // namespace fraudlens

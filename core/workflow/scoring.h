#pragma once
// Putting a saved model to work, for the window and the commands alike. With a case book, the
// book's rows are the history, and the file's rows and alerts go into it.

#include "core/scoring/score_file.h"

namespace fraudlens {

/// The case book that a scored file goes into.
struct Booking {
    std::filesystem::path path; ///< Empty for none.
    std::function<void()> onWaiting;
};

/// For looking through.
[[nodiscard]] ScoredTable scoreWhole(const TrainedModel& model, const ScoreRequest& request,
                                     const Booking& booking, const std::stop_token& stop = {});

/// Writes the rows with their scores. The book, if there is one, is changed only once they are
/// written.
[[nodiscard]] ScoreSummary scoreToFile(const TrainedModel& model, const ScoreRequest& request,
                                       Destination destination, const Booking& booking,
                                       const Progress& progress = {},
                                       const std::stop_token& stop = {});

/// Writes what `scoreWhole` gave, with reasons and any probabilities.
[[nodiscard]] ScoreSummary exportScored(const ScoredTable& scored, const Destination& destination,
                                        const Progress& progress = {},
                                        const std::stop_token& stop = {});

} // namespace fraudlens

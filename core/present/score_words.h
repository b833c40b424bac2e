#pragma once

#include "core/base/grid.h"
#include "core/scoring/score_tally.h"

namespace fraudlens {

/// "Random forest, fitted on 34,749 rows of cards.csv. It will alert at a score of 0.42 or more."
[[nodiscard]] std::string modelSentence(const TrainedModel& model);

/// A warning when the saved file will hold training rows, else nothing.
[[nodiscard]] std::string savingNotice(const TrainedModel& model);

/// "1,204 alerts in 284,807 rows (0.423%)."
[[nodiscard]] std::string alertsSentence(const ScoreSummary& summary);

/// The warnings, then how each second file matched.
[[nodiscard]] std::vector<std::string> scoringNotes(const ScoreSummary& summary);

/// The file's figures, if there is one, beside those that validation promised for its size.
[[nodiscard]] Grid promiseGrid(const TrainedModel& model, const ScoreSummary* summary);

/// Empty for a model without history.
[[nodiscard]] std::string twinSentence(const TrainedModel& model);

} // namespace fraudlens

#pragma once
// What is said of a case book.

#include "core/workflow/retrain.h"

namespace fraudlens {

/// "12 of 40 cases reviewed…"
[[nodiscard]] std::string reviewSentence(std::span<const Case> cases, const TrainedModel* model);

/// "It keeps 33,600 payments of 84 days."
[[nodiscard]] std::string keptSentence(const BookSummary& summary);

/// What was added, matched and changed. Of many files, only the remarkable ones are named.
[[nodiscard]] std::vector<std::string> changeSentences(const BookChanges& changes);

/// Empty if nothing is missing.
[[nodiscard]] std::string missingSentence(const std::string& missing);

/// "Judged fraud by LOGIN on 2024-05-13 at 09:30 UTC."; empty for a case without a verdict.
[[nodiscard]] std::string verdictSentence(const Case& one);

/// "too-early", "holding", "below".
[[nodiscard]] std::string_view nameOf(DeskStatus status);
[[nodiscard]] std::string statusSentence(const Monitoring& monitoring);
[[nodiscard]] Grid weekGrid(const Monitoring& monitoring);
/// Explains the marks in that.
[[nodiscard]] std::string weekFootnote(const Monitoring& monitoring);
[[nodiscard]] std::string movedSentence(const Monitoring& monitoring);

[[nodiscard]] std::string retrainSentence(const Retraining& retraining);
[[nodiscard]] Grid retrainGrid(const Retraining& retraining);

} // namespace fraudlens

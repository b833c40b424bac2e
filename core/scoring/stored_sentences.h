#pragma once
// Versions 1 and 2 of the model and the project held some values only as English sentences. These
// read them back, for the migrations.

#include "core/splits/plan_summary.h"

#include <string>
#include <string_view>

namespace fraudlens {

/// The number that follows the first `words`, if they occur.
[[nodiscard]] std::optional<double> numberAfter(std::string_view sentence, std::string_view words);

/// As parseGoal reads it.
[[nodiscard]] std::string goalInSentence(std::string_view sentence);
[[nodiscard]] std::optional<DaySpan> daysInSentence(std::string_view sentence);
[[nodiscard]] PlanSummary planInSentence(std::string_view sentence);
[[nodiscard]] ProtocolReason reasonInSentence(std::string_view sentence);

} // namespace fraudlens

#pragma once

#include "core/features/wording.h"
#include "core/splits/plan_summary.h"

#include <string>

namespace fraudlens {

/// "stratified 10-fold cross-validation × 3".
[[nodiscard]] std::string planPhrase(const PlanSummary& plan, const Wording& words);

/// Why the protocol was chosen; empty if it was stated.
[[nodiscard]] std::string protocolSentence(const ProtocolReason& reason);

/// "2018-07-25 to 2018-07-31".
[[nodiscard]] std::string formatDays(const DaySpan& span);

} // namespace fraudlens

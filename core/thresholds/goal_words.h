#pragma once

#include "core/thresholds/tuning.h"

namespace fraudlens {

/// "the best F1", "at most 100 alerts a day".
[[nodiscard]] std::string goalPhrase(const Goal& goal, const Wording& words);

/// The same, with any goal for the blocks.
[[nodiscard]] std::string aimPhrase(const Aim& aim, const Wording& words);

/// That no threshold meets the goal, and the nearest that is possible.
[[nodiscard]] std::string unmetSentence(const Tuning& tuning, const Wording& words, const Aim& aim);

} // namespace fraudlens

#pragma once

#include "core/base/grid.h"
#include "core/explore/overview.h"
#include "core/fitting/entry.h"
#include "core/splits/splitter.h"

namespace fraudlens {

/// What a hand-made or rules model learns from the rows of the final fit, in words and figures.
struct Learned {
    std::string sentence;
    Grid table;
    std::optional<Histogram> votes; ///< Hand-made: how many rows of each class get each count.
    std::string text;               ///< Rules: one on each line.
};

[[nodiscard]] bool canShowLearned(const Entry& entry);

[[nodiscard]] Learned showLearned(const Splitter& splitter, const Entry& entry,
                                  const std::stop_token& stop = {});

} // namespace fraudlens

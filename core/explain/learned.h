#pragma once

#include "core/base/grid.h"
#include "core/explain/reason_summary.h"
#include "core/explain/tree_top.h"
#include "core/explore/overview.h"
#include "core/fitting/entry.h"
#include "core/splits/splitter.h"

namespace fraudlens {

/// What a model learns from the rows of the final fit, in words and figures.
struct Learned {
    std::string sentence;
    Grid table;
    std::optional<Histogram> votes; ///< Hand-made: how many rows of each class get each count.
    std::string text;               ///< Rules: one on each line.
    std::vector<TreeBranch> tree;   ///< A decision tree: its first questions.
    std::optional<ReasonSummary> reasons;
    std::vector<NewColumn> found; ///< The features that it made for itself.
};

/// Whether the model is a few rules, means or weights, which one table holds.
[[nodiscard]] bool fitsInATable(const Entry& entry);

[[nodiscard]] bool canShowLearned(const Entry& entry);

/// Summing up the reasons is the slow part, for a large forest.
enum class Summary { Skip, Make };

[[nodiscard]] Learned showLearned(const Splitter& splitter, const Entry& entry,
                                  Summary summary = Summary::Make, const Progress& progress = {},
                                  const std::stop_token& stop = {});

[[nodiscard]] Grid reasonGrid(const ReasonSummary& summary, const Wording& words);
/// What the figures are, and of which rows.
[[nodiscard]] std::string reasonCaption(const ReasonSummary& summary, const Wording& words);

} // namespace fraudlens

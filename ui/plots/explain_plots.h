#pragma once

#include "core/explain/importance.h"
#include "core/explain/learned.h"
#include "core/explain/response.h"
#include "core/explain/row_reasons.h"
#include "core/workflow/open_data.h"
#include "ui/charts/chart_spec.h"

namespace fraudlens {

/// The weightiest reasons, then the rest as one bar; or a k-NN model's neighbours.
[[nodiscard]] ChartSpec reasonsPlot(const RowExplanation& explanation, const Wording& words,
                                    bool rowsAreKnown);

/// A feature's two class histograms, or its bars, with one row's value marked.
[[nodiscard]] ChartSpec valuePlot(const OpenData& open, std::size_t feature, Row row);

[[nodiscard]] ChartSpec importancePlot(const Importance& importance, const Entry& entry,
                                       std::size_t most);

/// The weightiest columns, each with a bar for either class.
[[nodiscard]] ChartSpec reasonSummaryPlot(const ReasonSummary& summary, const Entry& entry,
                                          const Wording& words);

/// The top of a decision tree, from left to right.
[[nodiscard]] ChartSpec treePlot(const Learned& learned, const Entry& entry, const Wording& words);

[[nodiscard]] ChartSpec responsePlot(const OpenData& open, const Response& response,
                                     const Entry& entry);

} // namespace fraudlens

#pragma once

// Each use of the user's choices, for the window and the commands alike.

#include "core/evaluation/run.h"
#include "core/explain/importance.h"
#include "core/explain/row_reasons.h"
#include "core/scoring/trained_model.h"
#include "core/workflow/open_data.h"

namespace fraudlens {

/// Refuses a table without two classes, and a validation that it cannot fill. With saved models, it
/// tests only rows after their training.
[[nodiscard]] std::shared_ptr<const SplitPlan> planFor(const OpenData& open,
                                                       const Validation& validation,
                                                       InnerSplits inner = InnerSplits::Make,
                                                       const std::stop_token& stop = {});

/// How many of a plan's windows are tested from that time on.
[[nodiscard]] std::size_t windowsFrom(const SplitPlan& plan, double time);

/// Throws an InputError for the first model that failed.
void requireNoFailure(std::span<const ModelResult> results);

/// A finished run, in which some models may have failed.
struct Validated {
    std::vector<ModelResult> results;
    Comparison comparison; ///< Without standings, if no threshold was wanted.
};

/// Thresholds need inner splits, so a run that shows none is quicker.
enum class Thresholds { Skip, Tune };

/// Plans, runs and tunes. It is an InputError if every model fails.
[[nodiscard]] Validated validate(const OpenData& open, const Setup& setup,
                                 std::span<const Entry> entries, Thresholds thresholds,
                                 const RunListener& listener = {},
                                 const std::stop_token& stop = {});

/// The same with thresholds. Any model's failure is an InputError.
[[nodiscard]] Comparison runComparison(const OpenData& open, const Setup& setup,
                                       std::span<const Entry> entries,
                                       const RunListener& listener = {},
                                       const std::stop_token& stop = {});

/// Adds each model's AP on its own training rows.
void addTrainingFigures(Validated& run, const Progress& progress = {});

/// The model that is shown and put to use: the selected one, else the recommended, else the first.
/// Null when there is none.
[[nodiscard]] const Standing* chosenStanding(const Comparison& comparison,
                                             std::span<const Placing> placings,
                                             std::string_view selected);
[[nodiscard]] const Standing& chosenStanding(const Comparison& comparison, const Setup& setup);

/// Validates `entry`, unless `validated` already holds it, and makes the final fit.
[[nodiscard]] TrainedModel trainModel(const OpenData& open, const Setup& setup, const Entry& entry,
                                      const Comparison* validated, const RunListener& listener = {},
                                      const std::stop_token& stop = {});

/// By the model of the fold that tests the row, or without labels by one of all rows.
[[nodiscard]] RowExplanation explainTableRow(const OpenData& open, const Validation& validation,
                                             const Entry& entry, Row line);

/// Judges the scores in a column. Without `stated`, a goal that none reaches is an InputError.
[[nodiscard]] Tuning tuneColumn(const OpenData& open, const std::string& column, const Aim& aim,
                                const std::optional<Policy>& stated);

/// All that a report says. It holds no rows of data.
struct ReportContent {
    std::shared_ptr<const OpenData> open;
    std::shared_ptr<const Comparison> comparison;
    Setup setup;
    Importance importance; ///< Of the chosen model; empty for scores from another tool.
};

/// Does the slow part of a report. An unfinished run or a goal out of reach is an InputError.
[[nodiscard]] ReportContent prepareReport(std::shared_ptr<const OpenData> open,
                                          const std::shared_ptr<const Comparison>& comparison,
                                          Setup setup, const Progress& progress = {},
                                          const std::stop_token& stop = {});

} // namespace fraudlens

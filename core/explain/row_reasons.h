#pragma once

#include "core/explore/overview.h"
#include "core/fitting/predictor.h"
#include "core/splits/split_plan.h"

#include <optional>

namespace fraudlens {

/// One of the user's columns, with all that was made from it gathered.
struct Reason {
    std::string column;
    std::string value;            ///< For display.
    std::optional<double> number; ///< If the column is a number and this row has one.
    double contribution = 0;
    std::string words; ///< "V14 = -7.2", or "6 times this card's usual amount".
};

struct RowExplanation {
    double score = 0;
    ReasonScale scale = ReasonScale::NoSum;
    double base = 0;
    double total = 0;
    std::vector<Reason> reasons; ///< The weightiest first.
    std::vector<Neighbour> neighbours;
    /// Its score among the tested rows, which may stand on another scale than its own fit's.
    std::optional<double> rankedScore;
};

[[nodiscard]] RowExplanation explainRow(const Predictor& fitted, std::span<const Feature> features,
                                        Row row);
/// Names the neighbours by their lines in the file, as every list of rows does.
[[nodiscard]] RowExplanation explainRow(const Predictor& fitted, const Dataset& data, Row row);

/// Marks up to `most` reasons: any that the sentence may cite, and then the weightiest.
[[nodiscard]] std::vector<bool> leadingReasons(const RowExplanation& explanation, std::size_t most);

[[nodiscard]] std::string reasonSentence(const RowExplanation& explanation, const Wording& words);

/// "V14 = -7.2, Amount = 1": what raised the score most, for a table's cell.
[[nodiscard]] std::string briefReasons(const RowExplanation& explanation, const Wording& words);

/// For each of some rows, on the worker threads: the few reasons that raised its score most.
[[nodiscard]] std::vector<RowExplanation> raisingReasons(const Predictor& fitted,
                                                         std::span<const Feature> features,
                                                         std::span<const Row> rows,
                                                         const std::stop_token& stop);

/// Those in brief.
[[nodiscard]] std::vector<std::string> briefReasons(const Predictor& fitted,
                                                    std::span<const Feature> features,
                                                    std::span<const Row> rows, const Wording& words,
                                                    const std::stop_token& stop);
/// "V14 = -7.2", or "6 times this card's usual amount".
[[nodiscard]] std::string valueInWords(const Feature& feature, Row row);
/// A feature's value in a few digits, or "missing".
[[nodiscard]] std::string briefValue(const Feature& feature, Row row);

/// The features behind the weightiest reasons; where a model gives none, those that separate best.
[[nodiscard]] std::vector<std::size_t> featuresToShow(const RowExplanation& explanation,
                                                      const Dataset& data, const Overview& overview,
                                                      std::size_t most);

/// The split of the first repeat that tests a row. A row that none tests is an InputError.
[[nodiscard]] const Split& splitTesting(const Dataset& data, const SplitPlan& plan, Row row);

} // namespace fraudlens

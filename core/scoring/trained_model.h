#pragma once

#include "core/evaluation/comparison.h"
#include "core/fitting/predictor.h"
#include "core/scoring/profile.h"

namespace fraudlens {

/// What validation said to expect at the threshold.
struct Promise {
    std::string validation;
    double averagePrecision = 0;
    double averagePrecisionStd = 0;
    Confusion counts;
    bool checked = false;
};

/// A model fitted on all rows, with all that scoring another file needs.
struct TrainedModel {
    Predictor fitted;
    double threshold = 0.5;
    std::string goal; ///< "the best F1"; empty for a stated threshold.
    std::optional<Promise> promise;

    std::vector<ColumnSpec> columns; ///< Those that a file must have.
    std::optional<ColumnSpec> label;
    std::string positiveValue;
    ReadOptions usual; ///< The training file's decimal mark and date order.
    std::vector<FeatureProfile> profiles;
    Wording wording;
    std::string trainedOn;
    std::string trainingFingerprint;
    std::size_t trainingRows = 0;
};

/// Fits a validated entry on all rows. The threshold is `stated`, or else the one that the goal
/// picked from the out-of-fold scores; a goal that none meets is an InputError.
[[nodiscard]] TrainedModel train(const Comparison& comparison, const Standing& standing,
                                 std::optional<double> stated, const std::stop_token& stop = {});

/// The same without validation, for rows too few or without labels.
[[nodiscard]] TrainedModel train(const Dataset& data, const Entry& entry, std::uint64_t seed,
                                 double threshold, const std::stop_token& stop = {});

/// "Random forest, fitted on 34,749 rows of cards.csv. Alerts at 0.42 or more, for the best F1."
[[nodiscard]] std::string modelSentence(const TrainedModel& model);

/// A warning when the saved file will hold training rows, else nothing.
[[nodiscard]] std::string savingNotice(const TrainedModel& model);

} // namespace fraudlens

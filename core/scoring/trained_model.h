#pragma once

#include "core/evaluation/comparison.h"
#include "core/evaluation/run.h"
#include "core/scoring/column_spelling.h"
#include "core/scoring/kept_history.h"
#include "core/scoring/profile.h"

namespace fraudlens {

/// What validation said to expect at the threshold.
struct Promise : Estimate {
    PlanSummary validation;
    double averagePrecision = 0;
    double averagePrecisionStd = 0;
    bool checked = false;
    std::optional<bool> goalMet; ///< Unset for a stated threshold.
    bool atChance = false;
    /// The share of new rows that should be alerts at the model's own threshold.
    double alertRate = 0;
    /// Where the policy blocks: the same for the other rows, as a blocked payment gets no label.
    std::optional<Estimate> unblocked;

    /// What a desk can check.
    [[nodiscard]] const Estimate& observable() const { return unblocked ? *unblocked : *this; }
};

/// The final fit, with all that scoring another file needs.
struct TrainedModel {
    Entry entry;
    PredictorPtr fitted;
    Policy policy;
    std::vector<PolicyRule> rules; ///< Each is also a computed column of the plan.
    bool hasDecisions = false;     ///< Whether scoring names each row's decision beside its alert.
    std::optional<Goal> goal;      ///< Unset for a stated threshold.
    std::optional<Goal> blockGoal;

    std::optional<Promise> promise;
    /// From the validation's tested rows, for the true share if one was stated.
    std::optional<Calibration> calibration;

    std::vector<ColumnSpec> columns; ///< Those that a file must have.
    std::optional<ColumnSpec> label;
    LabelRule labelRule;
    std::optional<ColumnSpec> labelTime;
    /// For the case book, which uses this column where a file has it. It may be empty.
    std::string group;

    std::optional<double> dailyBudget;
    std::vector<Addition> additions; ///< With only the lookup columns that it needs.
    PaymentRule payments;
    std::vector<ColumnSpec>
        paymentColumns;      ///< Those that tell its lines apart, where a file has them.
    bool foldsLines = false; ///< Whether training met payments on several lines.
    /// Of its numbers and dates, and of the categories that are features.
    std::map<std::string, ColumnSpelling> spellings;
    FeaturePlan plan;
    /// For each column whose times named zones: their minutes ahead of UTC.
    std::map<std::string, std::vector<int>> zones;
    /// The rows that its history features look back on, and the same recipe without them, for when
    /// days or labels are missing. A model with no other feature has no twin.
    std::shared_ptr<const KeptHistory> history;
    std::shared_ptr<const TrainedModel> twin;
    ReadOptions usual; ///< The training file's decimal mark and date order.
                       /// What a retrain must do alike: the stated roles, with the columns that
                       /// were found unsafe.
    RoleChoices choices;
    std::optional<double> reviewCost;
    std::optional<double> blockCost;
    std::optional<double> trueShare;

    std::vector<FeatureProfile> profiles;

    Wording wording;
    std::string trainedOn;
    /// The condition that chose its training and test rows; mostly empty. It scores others too.
    std::string where;
    std::optional<DaySpan> period; ///< Of its training rows, when it was validated by time.
    std::string trainingFingerprint;
    std::size_t trainingRows = 0;

    /// The features that it scores by, and then one for each rule.
    [[nodiscard]] std::vector<FeatureSpec> inputs() const;
    [[nodiscard]] bool mayBlock() const;
    /// The newest time of its training log, if that is known. Its results on earlier rows say
    /// nothing about new ones.
    [[nodiscard]] std::optional<double> trainedUntil() const;

    /// In days.
    [[nodiscard]] double labelDelay() const;
};

/// Fits the next window of a validated entry. The threshold is `stated`, or else the goal's; a
/// goal that no threshold reaches is an InputError. `listener` follows the twin's validation.
[[nodiscard]] TrainedModel train(const Comparison& comparison, const Standing& standing,
                                 const std::optional<Policy>& stated,
                                 const std::stop_token& stop = {},
                                 const RunListener& listener = {});

/// The same without validation, for rows too few or without labels. It uses no history, as nothing
/// would show what that is worth.
[[nodiscard]] TrainedModel train(const Splitter& splitter, const Entry& entry, const Policy& policy,
                                 const Aim& aim = {}, const std::stop_token& stop = {});

} // namespace fraudlens

#pragma once

#include "core/scoring/scoring_history.h"

#include <map>

namespace fraudlens {

/// What a scored file showed.
struct ScoreSummary {
    std::size_t rows = 0; ///< Payments.
    std::size_t lines = 0;
    std::size_t alerts = 0;
    std::size_t blocks = 0;              ///< Among the alerts.
    std::optional<std::size_t> newCases; ///< Where it went into a case book.
    std::optional<Confusion> counts;     ///< Where rows have labels.
    std::optional<Estimate> promised;    ///< With ranges for a file of this size.
    /// Rows of each column with a category that training never saw.
    std::map<std::string, std::size_t> unseen;
    std::vector<std::string> moved; ///< Features far from their training values.
    std::vector<std::string> warnings;
    bool usedHistory = false; ///< For every row.
    /// "2018-10-01 to 2018-10-03": what kept the history from being used.
    std::vector<std::string> missingDays;
    std::vector<std::string> missingLabels;
    std::vector<double> emptyDays; ///< The same days without rows, as a request names its holidays.

    std::vector<Addition> matches; ///< How each lookup table and list matched.
};

/// "the rows of 2018-10-01 and the labels of 2018-09-20 to 2018-09-24".
[[nodiscard]] std::string missingPhrase(const Holes& holes, const TrainedModel& model);
/// About what lowers history without keeping it from use.
[[nodiscard]] std::vector<std::string> gapNotes(const Holes& holes, const TrainedModel& model);

/// The model itself, or its twin if that scored the file.
[[nodiscard]] inline const TrainedModel& modelUsed(const TrainedModel& model,
                                                   const ScoreSummary& summary) {
    return model.twin && !summary.usedHistory ? *model.twin : model;
}
const TrainedModel& modelUsed(const TrainedModel&&, const ScoreSummary&) = delete;

/// Scores a file's tables one after another, in memory that does not grow with their rows.
class ScoreTally {
public:
    explicit ScoreTally(const TrainedModel& model) : model_(model) {}

    /// The score of each row.
    std::vector<double> score(const FedRows& rows, const ReadyRows& ready,
                              const std::stop_token& stop);
    [[nodiscard]] ScoreSummary summary(const Holes& holes) const;

private:
    void noteTable(const Table& table);
    void describeHoles(const Holes& holes, ScoreSummary& summary) const;
    void describeGaps(const Holes& holes, ScoreSummary& summary) const;
    void describeValues(const TrainedModel& used, ScoreSummary& summary) const;

    const TrainedModel& model_;
    std::map<const TrainedModel*, std::vector<ProfileTally>> profiles_;
    std::map<std::string, std::pair<std::size_t, StrayCell>> strays_;

    std::size_t rowsOfTwin_ = 0;
    std::size_t unsettledRows_ = 0;
    bool onlyPositivesMarked_ = false;
    ScoreSummary summary_;
};

} // namespace fraudlens

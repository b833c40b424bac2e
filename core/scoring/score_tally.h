#pragma once

#include "core/scoring/trained_model.h"

namespace fraudlens {

/// What a scored file showed.
struct ScoreSummary {
    std::size_t rows = 0;
    std::size_t alerts = 0;
    std::optional<Confusion> counts;  ///< Where rows have labels.
    std::optional<Estimate> promised; ///< With ranges for a file of this size.
    /// Rows of each column with a category that training never saw.
    std::map<std::string, std::size_t> unseen;
    std::vector<std::string> moved; ///< Features far from their training values.
    std::vector<std::string> warnings;
};

/// Scores a file's tables one after another, in memory that does not grow with their rows.
class ScoreTally {
public:
    explicit ScoreTally(const TrainedModel& model);

    /// The score of each row of the table.
    std::vector<double> score(const std::shared_ptr<const Table>& table,
                              const std::stop_token& stop);

    [[nodiscard]] ScoreSummary summary() const;

private:
    const TrainedModel& model_;
    std::vector<ProfileTally> profiles_;
    std::map<std::string, std::pair<std::size_t, StrayCell>> strays_;
    ScoreSummary summary_;
};

[[nodiscard]] std::vector<Feature> modelFeatures(const TrainedModel& model,
                                                 const std::shared_ptr<const Table>& table);

} // namespace fraudlens

#pragma once

#include "core/learn/common/moments.h"

namespace fraudlens {

[[nodiscard]] double sigmoid(double logOdds);

/// How a margin becomes a score.
enum class Link {
    Logistic, ///< The margin is the log-odds.
    /// The odds are 1 + 2 × margin, mirrored below 0. A sigmoid rounds every margin past 37 to 1,
    /// which would tie the very rows that matter most.
    Gentle
};

/// A weighted sum of standardised columns, mapped to a score.
struct LinearScore {
    Link link = Link::Logistic;
    std::vector<Scaling> scalings;
    std::vector<double> weights;
    double intercept = 0;

    [[nodiscard]] std::vector<double> score(const Matrix& matrix, std::span<const Row> rows,
                                            const std::stop_token& stop) const;

    [[nodiscard]] ChangedScores scoreChanged(const Matrix& matrix,
                                             std::span<const ColumnChange> changes,
                                             const std::stop_token& stop) const;

    /// Each column's term. Under the gentle link one common factor turns the terms into log-odds.
    [[nodiscard]] Reasons explain(const Matrix& matrix, Row row) const;

    [[nodiscard]] std::string formula(std::span<const std::string> columns) const;
    [[nodiscard]] nlohmann::json save() const;
    [[nodiscard]] static LinearScore load(const nlohmann::json& data, std::size_t columnCount,
                                          Link link);
};

} // namespace fraudlens

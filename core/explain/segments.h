#pragma once

#include "core/explain/row_list.h"
#include "core/thresholds/tuning.h"

namespace fraudlens {

/// What the tested rows are parted by.
struct SegmentBy {
    enum class Kind { Week, Amount, Column };
    Kind kind = Kind::Column;
    std::string column;
};

/// By the column of this name, or else for "week" by the weeks.
[[nodiscard]] inline SegmentBy segmentBy(const Dataset& data, const std::string& name) {
    const bool weeks = name == "week" && !data.table->find(name);
    return {weeks ? SegmentBy::Kind::Week : SegmentBy::Kind::Column, name};
}

/// The tested rows in parts, with what does not depend on a threshold.
struct Segments {
    std::vector<std::string> names;
    std::vector<std::uint32_t> ofRow;
    std::vector<Confusion> withoutAlerts;
    std::vector<double> atStake; ///< The positives' amounts.

    /// Reweighted to the true share. Without rules, it takes time for the alerts only.
    [[nodiscard]] std::vector<Confusion> countsAt(const Dataset& data, const Tuning& tuning,
                                                  const Policy& policy) const;
};

/// How many times as often a segment's negatives get an alert as those of all others. Nothing where
/// either has no negatives, or the others no such alert.
[[nodiscard]] std::optional<double> falseAlertRatio(const Confusion& segment, const Confusion& all);

/// Numbers with over `most` values fall into bands, and the rarer categories into one part.
[[nodiscard]] Segments makeSegments(const Dataset& data, const TestedRows& tested,
                                    const SegmentBy& by, std::size_t most = 20);

[[nodiscard]] RowList rowsInSegment(const RowList& list, const Segments& segments,
                                    std::uint32_t segment);

/// Two ways of ranking the same tested rows, at the same number of alerts.
struct Duel {
    struct Side {
        std::size_t caught = 0;
        std::size_t alone = 0; ///< Caught by this side only.
        double amount = 0;
    };
    std::size_t alerts = 0;
    Side model;
    Side other;
};

[[nodiscard]] Duel duelOf(const Dataset& data, std::span<const ScoredRow> model,
                          std::span<const ScoredRow> other, std::size_t alerts);

/// Whether the rows cover enough days for weeks to tell them apart.
[[nodiscard]] bool spansWeeks(const Dataset& data);

} // namespace fraudlens

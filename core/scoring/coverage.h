#pragma once

#include "core/features/thin_days.h"
#include "core/scoring/kept_history.h"

#include <map>

namespace fraudlens {

/// What the rows to be scored look back on, and nobody gave.
struct Holes {
    std::vector<TimeSpan> rows;
    std::vector<TimeSpan> labels;
    std::size_t undated = 0; ///< Rows that have no time to look back from.
    bool mostlyUndated = false;
    bool staleReports = false; ///< The features count reports, and the newest are not there.
    std::vector<ThinDay>
        thin; ///< These, and a few rows without a time, do not keep history from use.

    [[nodiscard]] bool empty() const { return rows.empty() && labels.empty() && !mostlyUndated; }
};

/// Which hours hold rows and labels, in memory that follows the hours and not the rows.
class Coverage {
public:
    /// The first two must outlive it. `holidays` are days, counted from day 0, that rightly have no
    /// rows.
    Coverage(const HistoryPlan& plan, const KeptHistory& kept, std::span<const double> holidays);

    /// Files may overlap, so each has a number of its own, from 1. `toScore` marks the rows whose
    /// needs `takeHoles` looks at.
    void add(const LedgerRows& rows, std::uint32_t file, bool toScore);
    void addUndated(std::size_t rows) { undated_ += rows; }
    /// Of the rows marked since the last call. One in a hundred may have a date far from all
    /// others.
    [[nodiscard]] Holes takeHoles();
    void forgetBefore(double time);

private:
    struct Hour {
        double first = 0;
        double last = 0;
        std::uint32_t file = 0;
        std::array<double, 2> ofFile{}; ///< Its rows, and those with a label.
        std::array<double, 2> most{};   ///< In any one file.
    };

    /// Whether a marked row lies in this span.
    [[nodiscard]] bool isMarked(TimeSpan span) const;
    void unmarkStrays();
    [[nodiscard]] std::vector<TimeSpan> missingRows() const;
    [[nodiscard]] std::vector<TimeSpan> missingLabels() const;
    [[nodiscard]] std::vector<ThinDay> thinNewDays() const;
    [[nodiscard]] bool hasStaleReports() const;
    [[nodiscard]] double pauseBetween(double from, double to) const;

    const HistoryPlan* plan_;
    const KeptHistory* kept_;
    std::vector<double> holidays_;
    std::map<double, Hour> hours_;
    std::map<double, TimeSpan> marked_; ///< The first and last time in each hour.
    double forgotten_;
    std::size_t markedRows_ = 0;
    std::size_t undated_ = 0;
};

} // namespace fraudlens

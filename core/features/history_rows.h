#pragma once

#include "core/features/history_plan.h"

#include <span>
#include <vector>

namespace fraudlens {

/// Of a key's value. Saved models hold these, so the function is part of their format.
[[nodiscard]] std::uint64_t historyHash(std::string_view value);

/// What history keeps of some rows, in the order of their times.
struct HistoryRows {
    std::vector<double> times;
    std::vector<double> amounts;
    std::vector<std::uint8_t> labels; ///< 0, 1 or `noLabel`.
    /// When a positive became known, where a column says so; else its own time.
    std::vector<double> knownAt;
    /// A hash of each of the plan's keys, then of the currency if it counts; 0 is no value.
    std::vector<std::vector<std::uint64_t>> keys;

    [[nodiscard]] std::size_t size() const { return times.size(); }
    /// Adds those rows of `from` at the end.
    void append(const HistoryRows& from, std::span<const Row> places);
    [[nodiscard]] HistoryRows take(std::span<const Row> places) const;
};

/// A table's labels, and when they became known. Either may be empty.
struct LabelsInTime {
    std::span<const std::uint8_t> labels;
    std::span<const double> times;
};

struct TableHistory {
    HistoryRows rows;
    std::vector<Row> tableRows; ///< Of each. A row without a time is not among them.
};

[[nodiscard]] TableHistory historyOf(const HistoryPlan& plan, const Table& table,
                                     std::span<const double> times, LabelsInTime labels,
                                     const std::stop_token& stop = {});

} // namespace fraudlens

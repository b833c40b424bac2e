#pragma once

#include "core/features/history_rows.h"

namespace fraudlens {

/// The rows that scoring has met so far, each once, in the order of time.
class HistoryLog {
public:
    /// `plan` must outlive it.
    HistoryLog(const HistoryPlan& plan, HistoryRows kept);

    /// Returns where each of `rows` now stands. One that another file gave already counts once,
    /// and brings its label, though a positive stays one. Files are numbered from 1.
    std::vector<Row> add(const HistoryRows& rows, std::uint32_t file);
    /// Adds a table's rows, and gives their features.
    [[nodiscard]] std::vector<Column> derive(const TableHistory& table, std::size_t rowCount,
                                             std::uint32_t file, const std::stop_token& stop);
    /// It may keep some of them, to save moving the rest.
    void forgetBefore(double time);
    [[nodiscard]] const HistoryRows& rows() const { return rows_; }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }

private:
    [[nodiscard]] std::vector<Row> matches(const HistoryRows& rows, std::uint32_t file);
    /// Keeps just these rows, in this order.
    void rearrange(std::span<const Row> order);
    /// The rows that the features of those at `places` can depend on.
    [[nodiscard]] std::vector<Row> bearingOn(std::span<const Row> places) const;

    const HistoryPlan* plan_;
    HistoryRows rows_;
    std::vector<std::uint32_t> files_; ///< The last that gave each row.
};

} // namespace fraudlens

#pragma once

#include "core/ledger/label.h"

#include <span>
#include <unordered_map>
#include <vector>

namespace fraudlens {

/// What is kept of some payments, in the order of their times.
struct LedgerRows {
    std::vector<double> times;
    std::vector<std::uint64_t> ids; ///< A hash of each one's key; 0 where it has none.
    std::vector<double> amounts;
    std::vector<std::uint8_t> labels; ///< 0, 1 or `noLabel`.
    /// When a label became known, where a column says so; else its row's own time.
    std::vector<double> knownAt;
    /// A hash of each entity, then of the currency if it counts; 0 is no value.
    std::vector<std::vector<std::uint64_t>> keys;

    [[nodiscard]] std::size_t size() const { return times.size(); }
    [[nodiscard]] Label labelOf(std::size_t row) const { return {labels[row], knownAt[row]}; }
    void mergeLabel(std::size_t row, const Label& other);

    /// The first that is no earlier.
    [[nodiscard]] Row firstFrom(double time) const;

    /// Adds those rows of `from` at the end.
    void append(const LedgerRows& from, std::span<const Row> places);
    [[nodiscard]] LedgerRows take(std::span<const Row> places) const;
};

/// The payments that have been met so far, each once and in the order of time, and every label with
/// the time from which it is known.
class Ledger {
public:
    explicit Ledger(LedgerRows kept);

    /// Returns where each of `rows` now stands; each has a time, and they are in its order. Files
    /// are numbered from 1. A payment that another file gave already counts once and brings its
    /// label; and its cells too, if this file's newest row is no older than that one's.
    std::vector<Row> add(const LedgerRows& rows, std::uint32_t file);

    /// As `add`, but a new payment is left out, and its place is `missingCode`.
    [[nodiscard]] std::vector<Row> matches(const LedgerRows& rows, std::uint32_t file);

    /// The times of those of these payments that it holds.
    [[nodiscard]] std::unordered_map<std::uint64_t, double>
    timesOf(std::span<const std::uint64_t> ids) const;

    /// It may keep some of them, to save moving the rest.
    void forgetBefore(double time);

    [[nodiscard]] const LedgerRows& rows() const { return rows_; }
    [[nodiscard]] std::size_t size() const { return rows_.size(); }

private:
    /// Keeps just these rows, in this order.
    void rearrange(std::span<const Row> order);

    LedgerRows rows_;
    std::vector<std::uint32_t> files_; ///< The last that gave each row.
    std::vector<double> newestOfFile_;
};

} // namespace fraudlens

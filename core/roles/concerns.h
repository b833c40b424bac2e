#pragma once

#include "core/roles/column_profile.h"
#include "core/table/separation.h"

namespace fraudlens::guessing {

/// Why a column should be no feature.
struct Objection {
    Concern concern = Concern::None;
    std::string reason;
    /// It may be a sound feature after all, and is used if the table has nothing else.
    bool doubtful = false;
    bool rowId = false;
    bool certain = false;  ///< It stays out even if the table has nothing else.
    bool byBlanks = false; ///< It is blank for positives only.
};

[[nodiscard]] Objection asConstant(const ColumnProfile& profile);
[[nodiscard]] Objection asIdentifier(const ColumnProfile& profile, bool first, bool hasEventDate,
                                     const std::stop_token& stop);

/// Whether a column looks like another tool's output. It takes less if it is `compared` as a score.
[[nodiscard]] Objection asScore(const ColumnProfile& profile, bool compared);

/// Finds the numbers that only restate the time.
class TimeCopyTest {
public:
    explicit TimeCopyTest(const Column* time);

    [[nodiscard]] Objection operator()(const ColumnProfile& profile) const;

private:
    [[nodiscard]] bool keepsItsDistance(const Column& dates) const;
    [[nodiscard]] bool risesWithTime(const ColumnProfile& profile) const;

    const Column* time_;
    std::vector<Row> rowsByTime_; ///< A sample, with one row for each instant.
};

/// Target leakage: finds the columns that part the classes on their own, all but perfectly.
class LeakTest {
public:
    LeakTest(const Table& table, const Column& label, std::vector<std::uint8_t> labels);

    [[nodiscard]] Objection operator()(const ColumnProfile& profile,
                                       const std::stop_token& stop) const;

    /// A column that is filled, or blank, for positives only.
    [[nodiscard]] Objection byGaps(const ColumnProfile& profile) const;
    /// Whether the classes differ in a column by more than chance.
    [[nodiscard]] bool hasSignal(const Column& column) const;

private:
    [[nodiscard]] bool rangeParts(std::span<const double> numbers, std::uint8_t side,
                                  const std::stop_token& stop) const;
    [[nodiscard]] bool levelsPart(const Column& column, const std::stop_token& stop) const;

    const Column& label_;
    std::size_t columns_;
    std::vector<std::uint8_t> labels_;
    std::array<std::size_t, 2> sizes_{};
    ClassRows sample_;
    std::size_t slack_ = 0; ///< The rows that may lie on the wrong side.
    bool enoughRows_ = false;
};

} // namespace fraudlens::guessing

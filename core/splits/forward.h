#pragma once

#include "core/splits/split.h"

namespace fraudlens {

/// Splits some rows so that every test lies later than its training rows. Where they span too
/// little time for the gap, it is shortened.
class ForwardCuts {
public:
    /// `rows` are ascending and have times.
    ForwardCuts(const Dataset& data, std::vector<Row> rows, double gapDays);

    /// Up to `count` tests of like size, each trained on all before it. The oldest rows are in
    /// none.
    [[nodiscard]] std::vector<Split> parts(std::size_t count) const;
    /// Tests the newest rows, and more if they lack positives. Each side holds both classes.
    [[nodiscard]] std::optional<Split> holdOut(double testShare) const;

private:
    [[nodiscard]] double gapBefore(double testStart) const;
    [[nodiscard]] Split splitAt(double gap, TimeSpan test) const;

    const Dataset& data_;
    std::vector<Row> rows_;
    double gap_;
    std::vector<double> times_;         ///< Ascending.
    std::vector<double> positiveTimes_; ///< Ascending.
};

} // namespace fraudlens

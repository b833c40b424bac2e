#pragma once

#include "core/table/summary.h"

#include <array>
#include <cmath>

namespace fraudlens {

/// It includes its start and excludes its end.
struct TimeSpan {
    double start = 0;
    double end = 0;
};

/// A date such as 2024-12-25 in days since 1970, or the number of a day. Any other text is an
/// InputError.
[[nodiscard]] double parseDay(const std::string& text);

/// The labelled rows in the order of their times, and the days that they occupy.
class Timeline {
public:
    /// `times` must outlive it. `day` is one day in their unit.
    Timeline(std::span<const double> times, const LabelledRows& labelled, double day);

    [[nodiscard]] double day() const { return day_; }
    [[nodiscard]] double dayStart(double time) const { return std::floor(time / day_) * day_; }

    /// The stretches with rows, parted by long ones without. Empty if no row has a time.
    [[nodiscard]] std::span<const TimeSpan> stretches() const { return stretches_; }
    /// The few rows that lie far from all others, such as in 1970. They are in no stretch.
    [[nodiscard]] std::span<const Row> strays() const { return strays_; }
    [[nodiscard]] std::size_t undated() const { return undated_; }

    /// From the midnight before the first row to the one after the last.
    [[nodiscard]] TimeSpan wholeDays() const;
    [[nodiscard]] double lastTime() const { return times_[order_.back()]; }

    /// In the order of time.
    [[nodiscard]] std::span<const Row> within(TimeSpan span) const;
    /// The negatives and the positives.
    [[nodiscard]] std::array<std::size_t, 2> classesWithin(TimeSpan span) const;
    /// In units of 24 hours. Long stretches without rows count as none.
    [[nodiscard]] double daysWithin(TimeSpan span) const;
    /// The share of the rows that have a time, or 1 where hardly any lack it.
    [[nodiscard]] double datedShare() const {
        return 100 * undated_ < order_.size()
                   ? 1
                   : static_cast<double>(order_.size()) / (order_.size() + undated_);
    }
    /// How many days' traffic the rows of a span are, as those without a time use a budget too.
    [[nodiscard]] double trafficWithin(TimeSpan span) const {
        return daysWithin(span) * datedShare();
    }
    [[nodiscard]] double days() const { return daysWithin(wholeDays()); }
    /// The span of so many days that ends at `end`, not counting long stretches without rows. It
    /// starts no earlier than the first day.
    [[nodiscard]] TimeSpan daysUpTo(double end, double days) const;
    /// The inverse: how many such days lie before `end`.
    [[nodiscard]] double daysBefore(double end) const;

private:
    void findStretches();
    [[nodiscard]] TimeSpan extentOf(std::span<const Row> rows, double usualGap) const;

    std::span<const double> times_;
    double day_;
    std::vector<Row> order_;
    std::size_t undated_;
    std::vector<std::uint32_t> positivesBefore_; ///< One more than `order_`.
    std::vector<TimeSpan> stretches_;
    std::vector<TimeSpan> calendar_; ///< The stretches, from midnight to midnight.
    std::vector<Row> strays_;
};

} // namespace fraudlens

#pragma once

#include "core/table/table.h"

#include <memory>
#include <string>
#include <vector>

namespace fraudlens {

/// The columns that together say when a row happened.
struct TimeParts {
    /// One column; or the year, month and day. Empty when there is no time.
    std::vector<std::string> date;
    /// None; a time of day; or the hour, and perhaps the minute and second.
    std::vector<std::string> clock;
    /// For Unix time, how many of the column's units make a second; else 0.
    double unixUnits = 0;
    /// For a clock written as a number: 4 for HHMM, 6 for HHMMSS; else 0.
    unsigned clockDigits = 0;
    /// The column that names the clock's zone, if there is one.
    std::string zone;
    bool zoneIsPlace = false; ///< Some of its values are like "Europe/Paris".

    [[nodiscard]] std::vector<std::string> all() const;
    /// The column that stands for them all.
    [[nodiscard]] const std::string& lead() const {
        return date.size() > 1 && clock.size() == 1 ? clock.front() : date.back();
    }
    bool operator==(const TimeParts&) const = default;
};

/// For the functions below, a table that is not shared. It must outlive the column that they give.
[[nodiscard]] inline std::shared_ptr<const Table> borrowed(const Table& table) {
    return {std::shared_ptr<const Table>(), &table};
}

/// The parts as one column, named after their lead. A single column of dates is shared, not copied,
/// and so is one of numbers that are no Unix time.
[[nodiscard]] std::shared_ptr<const Column> eventTime(const std::shared_ptr<const Table>& table,
                                                      const TimeParts& parts);

/// The same, or null if there are no parts or the table lacks one.
[[nodiscard]] std::shared_ptr<const Column>
eventTimeIfPresent(const std::shared_ptr<const Table>& table, const TimeParts& parts);

/// A column's cells as seconds since 1970: its dates, or numbers that can only be Unix time. Else
/// null.
[[nodiscard]] std::shared_ptr<const Column> asDates(const Table& table, const Column& column);

/// A label's time in the unit of the event's: numbers beside Unix time are Unix time too.
[[nodiscard]] std::shared_ptr<const Column> labelTimeOf(const std::shared_ptr<const Table>& table,
                                                        const std::string& column,
                                                        const TimeParts& event);

} // namespace fraudlens

#pragma once

#include "core/roles/picks.h"

namespace fraudlens::guessing {

struct TimePick {
    TimeParts parts;
    std::string reason;
};

[[nodiscard]] std::optional<TimePick> pickTime(const Candidates& from);
/// What the user named: one column, which its clock then joins; or several, parted by commas.
[[nodiscard]] TimeParts statedTime(const Table& table, const Candidates& from,
                                   const std::string& names);
/// The unit that a numeric time's name or size gives away.
[[nodiscard]] std::optional<TimeUnit> unitOf(const ColumnProfile& time);
[[nodiscard]] unsigned clockDigitsOf(const Table& table, const TimeParts& parts);
/// See TimeParts::unixUnits.
[[nodiscard]] double unixUnitsOf(const Column& time, std::optional<TimeUnit> unit);
/// Whether the numbers can hardly be anything else, whatever their name.
[[nodiscard]] bool looksLikeUnixTime(const Column& column);

/// The date on which a row's label became known. `labels` are as `labelsOf` gives them, or empty.
[[nodiscard]] std::optional<Pick> pickLabelTime(const Table& table, const Candidates& from,
                                                const Column& eventTime,
                                                std::span<const std::uint8_t> labels);

} // namespace fraudlens::guessing

#pragma once

#include "core/roles/profile.h"

namespace fraudlens::guessing {

/// What each guess chooses from: the columns that have no role yet.
struct Candidates {
    std::span<const ColumnProfile> profiles;
    std::vector<std::size_t> columns;
    std::stop_token stop;
};

/// Whether the name alone says that a column is a label.
[[nodiscard]] bool isLabelName(const NameWords& name);

/// Whether the name is one that a point in time would have.
[[nodiscard]] bool isTimeName(const NameWords& name);

[[nodiscard]] bool isIdName(const NameWords& name);

/// Whether a column is the `score` or `alert` that scoring adds to a file.
[[nodiscard]] bool isScoringOutput(std::span<const ColumnProfile> profiles, std::size_t column);

/// The unit that a numeric time's name or size gives away.
[[nodiscard]] std::optional<TimeUnit> unitOf(const ColumnProfile& time);

[[nodiscard]] bool hasUlbLayout(const Table& table);

/// `positive` is the positive value, if the user stated it.
[[nodiscard]] std::optional<Pick> pickLabel(const Candidates& from,
                                            const std::optional<std::string>& positive);
[[nodiscard]] std::optional<Pick> pickAmount(const Candidates& from);
[[nodiscard]] std::optional<Pick> pickTime(const Candidates& from);

} // namespace fraudlens::guessing

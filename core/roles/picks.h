#pragma once

#include "core/roles/column_profile.h"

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

[[nodiscard]] bool isBirthName(const NameWords& name);

/// `stated` is the positive or the negative value, if the user gave one.
[[nodiscard]] std::optional<Pick> pickLabel(const Candidates& from,
                                            const std::optional<std::string>& stated);
[[nodiscard]] std::optional<Pick> pickAmount(const Candidates& from);
/// The column that says which currency the amount is in.
[[nodiscard]] std::optional<std::size_t> pickCurrency(const Candidates& from,
                                                      const NameWords& amount);

} // namespace fraudlens::guessing

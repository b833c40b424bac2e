#pragma once

#include "core/roles/roles.h"

namespace fraudlens {

/// One click that reverses a decision. Exactly one of the two replacements is set.
struct Undo {
    std::string label; ///< "Use as a feature".
    std::optional<RoleChoices> choices;
    std::optional<ReadOptions> readOptions; ///< The file must be read again with these.
};

/// The gravest first.
enum class FindingKind {
    Label,
    Unlabelled,
    Leak,
    TimeSeparation,
    Unripe,
    StrayDate,
    EmptyStretch,
    ThinDay,
    Score,
    Payments,
    Amount,
    Currencies,
    Rounded,
    SecondFile,
    Sheet,
    LeftOut,
    Mixed,
    StrayWords,
    Identifier,
    RawTime,
    Group,
    StandIn,
    History,
    Duplicates,
    Title,
    TotalRow,
    // These change no result.
    CommonPatterns,
    ConflictingLabels,
    Constant
};

/// "leak", "time-separation".
[[nodiscard]] std::string_view nameOf(FindingKind kind);

/// Something that would make a result wrong, and what was done about it.
struct Finding {
    FindingKind kind = FindingKind::Label;
    std::string column; ///< Empty when it concerns the whole table.
    std::string message;
    std::optional<Undo> undo;

    [[nodiscard]] bool bearsOnResults() const { return kind < FindingKind::CommonPatterns; }
};

/// Those about the file's layout, its cells and its columns' roles.
[[nodiscard]] std::vector<Finding> columnFindings(const Table& table, const Roles& roles);

} // namespace fraudlens

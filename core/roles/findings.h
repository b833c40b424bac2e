#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

/// One click that reverses a decision. Exactly one of the two replacements is set.
struct Undo {
    std::string label; ///< "Use as a feature".
    std::optional<RoleChoices> choices;
    std::optional<ReadOptions> readOptions; ///< The file must be read again with these.
};

/// Something that would make a result wrong, and what was done about it.
struct Finding {
    /// label, unlabelled, leak, time-separation, stray-words, mixed, identifier, raw-time, group,
    /// duplicates, common-patterns, conflicting-labels, constant or title.
    std::string kind;
    std::string column; ///< Empty when it concerns the whole table.
    std::string message;
    std::optional<Undo> undo;
};

/// The gravest first.
[[nodiscard]] std::vector<Finding> listFindings(const Dataset& data, std::stop_token stop = {});

/// The rows that equal an earlier one in every feature and the label, in sets of up to
/// `Dataset::mostCopies`.
[[nodiscard]] std::size_t surplusCopies(const Dataset& data);

} // namespace fraudlens

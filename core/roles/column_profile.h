#pragma once

#include "core/roles/roles.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <span>

namespace fraudlens::guessing {

/// What the guesses need to know of a column, gathered once.
struct ColumnProfile {
    static constexpr std::size_t many = 50;

    const Column* column = nullptr;
    NameWords name{""};       ///< No words if the file gave it no name.
    std::size_t filled = 0;   ///< Cells that are not missing.
    std::size_t distinct = 0; ///< Counted no further than one past `many`.
    bool whole = false;       ///< Whole numbers only.
    bool lookedUp = false;    ///< It comes from a lookup table.

    [[nodiscard]] bool is(ColumnKind kind) const { return column->kind == kind; }
};

[[nodiscard]] std::vector<ColumnProfile> profileColumns(const Table& table,
                                                        const std::stop_token& stop);

/// A column picked for a role.
struct Pick {
    std::size_t column = 0;
    std::string reason;
    bool doubtful = false;
};

/// The first column with the highest score, if that is above 0.
template <class Score>
[[nodiscard]] std::optional<std::size_t> bestColumn(std::span<const std::size_t> candidates,
                                                    const Score& score) {
    std::optional<std::size_t> best;
    double highest = 0;
    for (const std::size_t column : candidates) {
        if (const double value = score(column); value > highest) {
            highest = value;
            best = column;
        }
    }
    return best;
}

} // namespace fraudlens::guessing

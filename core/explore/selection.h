#pragma once

#include "core/explore/overview.h"

#include <map>

namespace fraudlens {

/// Conditions that must all hold. With none, every row is selected.
struct Selection {
    std::vector<std::string> conditions;

    [[nodiscard]] static Selection fromText(std::string_view text);
    [[nodiscard]] std::string text() const;
    /// With this condition in the place of all that are about the term; an empty one only removes.
    [[nodiscard]] Selection with(const Dataset& data, std::string_view term,
                                 const std::string& condition) const;

    bool operator==(const Selection&) const = default;
};

/// A selection with its rows and all that the page says of them.
struct Selected {
    Selection selection;
    std::vector<std::shared_ptr<const RowSet>> rowsOfConditions;
    RowFigures figures;
    /// For each facet that a condition is about: its counts under the other conditions alone, so
    /// that its chart still shows what else could be chosen.
    std::map<std::size_t, BinCounts> contexts;

    [[nodiscard]] bool isEverything() const { return selection.conditions.empty(); }
    [[nodiscard]] const RowSet& rows() const { return figures.tally.rows; }
    /// As if the conditions about these terms were gone.
    [[nodiscard]] RowSet rowsApartFrom(const Dataset& data,
                                       std::span<const std::string> terms) const;
    /// What a facet's chart shows.
    [[nodiscard]] const BinCounts& shownCounts(std::size_t facet) const;
};

/// `earlier` may be null; what it has in common with this selection is not worked out again. A
/// condition that makes no sense is an InputError.
[[nodiscard]] Selected select(const Dataset& data, const Overview& overview, Selection selection,
                              const Selected* earlier = nullptr, const std::stop_token& stop = {});

} // namespace fraudlens

#pragma once

// What pointing at a chart means, in the language of conditions.

#include "core/explore/facet.h"

namespace fraudlens {

/// The number with the fewest digits that lies within `tolerance` of this one.
[[nodiscard]] double roundedWithin(double value, double tolerance);

/// `values` are spelled as a condition names them.
[[nodiscard]] std::string oneOfCondition(const std::string& term,
                                         std::span<const std::string> values,
                                         bool orMissing = false);
/// The rows that have one of these rows' values, which differ from each other and may be missing.
[[nodiscard]] std::string cellsCondition(const std::string& term, const Column& column,
                                         std::span<const Row> rows);

/// From `from`, up to but without `to`. An infinite end is left open.
[[nodiscard]] std::string bandCondition(const std::string& term, double from, double to);

/// The rows in these bins of a facet that has bars; empty for none or all of them.
[[nodiscard]] std::string binsCondition(const Facet& facet, std::span<const Bin> bins);

/// The rows from one position on a histogram's axis to another, each known within `tolerance`. An
/// end past the facet's values is left open. A timeline takes whole bins.
[[nodiscard]] std::string rangeCondition(const Dataset& data, const Facet& facet,
                                         const Scale& scale, Interval positions, double tolerance);

/// The rows of one class: 0, 1 or `noLabel`.
[[nodiscard]] std::string classCondition(const Dataset& data, const RowClasses& classes,
                                         std::uint8_t label);

/// Whether the condition compares this term, and nothing else, with values.
[[nodiscard]] bool isAbout(const Dataset& data, std::string_view condition, std::string_view term);

} // namespace fraudlens

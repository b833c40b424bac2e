#pragma once

#include "core/roles/picks.h"
#include "core/roles/roles.h"

namespace fraudlens::guessing {

/// The column whose rows must share a fold, as in group k-fold: by its name, or because its values
/// repeat and each holds one class. `labels` are as `labelsOf` gives them, or empty.
[[nodiscard]] std::optional<Pick> pickGroup(const Candidates& from,
                                            std::span<const std::uint8_t> labels);

/// Each row's value, as a number below the count returned. Stand-ins are missing.
std::size_t numberOwners(const Column& column, std::vector<std::uint32_t>& codes,
                         const std::stop_token& stop);
/// Placeholders, or sentinel values: those of a group column that name nobody, such as `guest`.
[[nodiscard]] std::vector<StandIn> standInsOf(const Column& column, const std::stop_token& stop);

/// Whether the label is a fact about each owner and not about its rows, as when a provider is found
/// guilty. `codes` and `values` are from `numberOwners`.
[[nodiscard]] bool ownsLabel(std::span<const std::uint32_t> codes, std::size_t values,
                             std::span<const std::uint8_t> labels);

} // namespace fraudlens::guessing

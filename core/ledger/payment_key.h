#pragma once

#include "core/roles/roles.h"

namespace fraudlens {

/// A file's lines as payments. The key is found from the values and times, unless it is stated.
/// Folding real rows would be worse than counting some twice, so in any doubt every line stays.
[[nodiscard]] Table paymentsOf(Table lines, const RoleChoices& choices, WithLabel withLabel,
                               const std::stop_token& stop = {});

} // namespace fraudlens

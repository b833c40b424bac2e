#pragma once

#include "core/learn/contract/model_spec.h"

namespace fraudlens {

/// Every model, in the order that the window lists them.
[[nodiscard]] std::span<const ModelSpec> catalogue();

/// An unknown id is an InputError that lists the known ones.
[[nodiscard]] const ModelSpec& modelSpec(std::string_view id);

} // namespace fraudlens

#pragma once

#include "core/learn/contract/model_spec.h"

namespace fraudlens {

/// In the order of the window's list.
[[nodiscard]] std::span<const ModelSpec> learners();

/// An unknown id is an InputError.
[[nodiscard]] const ModelSpec& learnerSpec(std::string_view id);

} // namespace fraudlens

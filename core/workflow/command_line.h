#pragma once

#include "core/workflow/setup.h"

namespace fraudlens {

/// A shell command that repeats this comparison, with every word safely quoted.
[[nodiscard]] std::string commandLine(const DataChoices& source, const Setup& setup,
                                      const Dataset& data);

} // namespace fraudlens

#pragma once

#include "core/roles/findings.h"
#include "core/splits/split.h"
#include "core/splits/validation.h"

namespace fraudlens {

/// Those of the columns and of the rows together, the gravest first. Each says what this rule
/// does about it.
[[nodiscard]] std::vector<Finding> listFindings(const Dataset& data, const SplitRule& rule,
                                                std::vector<Finding> ofColumns);
/// The same under the default validation.
[[nodiscard]] std::vector<Finding> listFindings(const Dataset& data);

} // namespace fraudlens

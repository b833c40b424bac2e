#pragma once

#include "core/features/dataset.h"
#include "core/roles/findings.h"

#include <nlohmann/json_fwd.hpp>

namespace fraudlens {

/// The table, its columns and the findings. What is unknown or undefined is null.
[[nodiscard]] nlohmann::ordered_json describeJson(const Dataset& data);

/// The same for a terminal.
[[nodiscard]] std::string describeText(const Dataset& data);

[[nodiscard]] nlohmann::ordered_json findingsJson(std::span<const Finding> findings);
/// One on each line.
[[nodiscard]] std::string findingsText(std::span<const Finding> findings);

} // namespace fraudlens

#pragma once

#include "core/workflow/project_file.h"

namespace fraudlens {

/// Nothing while no model has a curve.
[[nodiscard]] std::optional<ProjectPreview> previewOf(const Comparison& comparison, RankBy rankBy);

} // namespace fraudlens

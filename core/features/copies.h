#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

/// Fills in `firstEqualRow` and `conflictingRows`. `labels` are as `labelsOf` gives them.
void findEqualRows(Dataset& data, std::span<const std::uint8_t> labels,
                   const std::stop_token& stop);

} // namespace fraudlens

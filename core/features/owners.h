#pragma once

#include "core/features/dataset.h"

namespace fraudlens {

/// Sets `groups` and `otherOwners`, once the copies are known.
void numberOwners(Dataset& data, const std::stop_token& stop);

} // namespace fraudlens

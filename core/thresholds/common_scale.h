#pragma once

#include "core/thresholds/tested_rows.h"

namespace fraudlens {

/// Each window's fit scores on a scale of its own. This puts all on that of the newest, so that one
/// threshold means the same in each: equipercentile equating, chained from each fit to the next
/// through the rows that both scored. It reads no label and keeps the order within each window.
///
/// Scores lie from 0 to 1. Call it before `finishTested`.
void putOnNewestScale(TestedRows& tested);

} // namespace fraudlens

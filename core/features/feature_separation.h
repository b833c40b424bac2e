#pragma once

#include "core/features/feature.h"
#include "core/table/separation.h"

namespace fraudlens {

/// How well a feature of any kind parts the classes.
[[nodiscard]] inline double separationOf(const Feature& feature, const ClassRows& rows) {
    return feature.isCategory() ? separationOf(feature.codes, rows)
                                : separationOf(feature.numbers, rows);
}

} // namespace fraudlens

#pragma once

#include "core/roles/roles.h"

#include <cmath>

namespace fraudlens {

/// What a payment counts as while nothing has been reported of it.
enum class Unreported {
    Negative,  ///< Every payment has a label, and only the positives arrive.
    Unlabelled ///< Only those that were investigated have one.
};

/// A payment's label, and the time from which it is known.
struct Label {
    std::uint8_t value = noLabel;
    double knownAt = std::nan(""); ///< NaN: as soon as any label is.

    /// The one rule for several reports of a payment, in whatever order they come: a positive
    /// outweighs a negative and that none, and of two alike the earlier counts.
    void merge(const Label& other) {
        if (other.value == value) {
            knownAt = std::fmin(knownAt, other.knownAt);
        } else if (other.value == 1 || value == noLabel) {
            *this = other;
        }
    }

    /// What was known at a time: 0, 1 or `noLabel`.
    [[nodiscard]] std::uint8_t asOf(double time, Unreported unreported) const {
        if (value == noLabel || std::isnan(knownAt) || knownAt <= time) {
            return value;
        }
        return unreported == Unreported::Negative ? 0 : noLabel;
    }
};

} // namespace fraudlens

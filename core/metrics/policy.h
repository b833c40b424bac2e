#pragma once

#include "core/metrics/confusion.h"

namespace fraudlens {

/// The decision rule: what is done with a row, given its score. The simplest policy is one
/// threshold.
struct Policy {
    double threshold = noAlertsThreshold;

    [[nodiscard]] constexpr bool alerts(double score) const { return isAlert(score, threshold); }
    [[nodiscard]] constexpr bool neverAlerts() const { return threshold == noAlertsThreshold; }

    bool operator==(const Policy&) const = default;
};

} // namespace fraudlens

#pragma once

#include "core/thresholds/aim.h"
#include "core/thresholds/tested_rows.h"

namespace fraudlens {

/// What alerts use of a budget: one each, or one for each group and day that they fall on.
class Workload {
public:
    /// `data` must outlive it.
    Workload(const Dataset& data, const Goal& goal, double negativeWeight)
        : data_(data), countsGroups_(goal.spec->countsGroups), negativeWeight_(negativeWeight) {}

    struct Step {
        double used = 0;
        double caught = 0;
    };

    /// The totals at each distinct score of `ranked`, up to the first that uses more than `most`.
    [[nodiscard]] std::vector<Step> steps(std::span<const ScoredRow> ranked,
                                          double most = noAlertsThreshold) const;

    /// What these alerts catch before the budget runs out. Tied ones share what is left of it.
    [[nodiscard]] static double caughtWithin(std::span<const Step> steps, double budget);

private:
    const Dataset& data_;
    bool countsGroups_;
    double negativeWeight_;
};

} // namespace fraudlens

#pragma once

#include "core/thresholds/aim.h"
#include "core/thresholds/tested_rows.h"

namespace fraudlens {

/// Each fold counted at the threshold that other rows chose for it, summed.
struct Checked {
    Confusion counts;
    std::size_t unmetFolds = 0; ///< Counted at the nearest threshold, as none met the goal.
};

/// One model's scores under one aim.
struct Tuning {
    std::shared_ptr<const TestedRows> tested;
    ThresholdCurve curve; ///< Reweighted to the true share.
    ThresholdCurve corners;
    /// For a budget in groups: at each point, how many (day, group) pairs hold an alert.
    std::vector<double> groupAlerts;
    Choice choice;
    std::optional<Checked> checked;

    /// Per tested day; nothing unless the budget is in groups.
    [[nodiscard]] std::optional<double> groupsPerDay(double threshold) const;

    /// At a stated threshold, or else at the goal's.
    [[nodiscard]] OperatingPoint pointAt(std::optional<double> stated) const {
        return stated ? curve.at(*stated) : choice.point;
    }

    /// False when checking shows that the goal is not to be relied on.
    [[nodiscard]] bool holds(const Goal& goal) const;

    /// The checked counts where there are any.
    [[nodiscard]] const Confusion& expected() const {
        return checked ? checked->counts : choice.point.counts;
    }
};

/// `aim` must have passed checkAim.
[[nodiscard]] Tuning tune(const Dataset& data, std::shared_ptr<const TestedRows> tested,
                          const Aim& aim, const std::stop_token& stop = {});

} // namespace fraudlens

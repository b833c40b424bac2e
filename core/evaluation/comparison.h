#pragma once

#include "core/evaluation/model_result.h"
#include "core/thresholds/tuning.h"

#include <cmath>

namespace fraudlens {

/// One entry's results under the comparison's aim.
struct Standing {
    ModelResult result;
    AreaSpreads areas;
    std::shared_ptr<const Tuning> tuning;

    [[nodiscard]] const std::string& id() const { return result.entry.id; }

    /// Whether it alerts as it is, like a rule, and so is one point and no curve.
    [[nodiscard]] bool hasOwnPolicy() const { return result.entry.spec().ownPolicy.has_value(); }
    [[nodiscard]] bool hasCurve() const { return tuning->curve.size() > 0; }
    /// How often a rule fires on the tested rows.
    [[nodiscard]] std::size_t ownAlerts() const {
        return static_cast<std::size_t>(
            tuning->tested->curve.at(tuning->policyAt({}).threshold).counts.alerts());
    }
    /// Among the tested rows, whatever the true share.
    [[nodiscard]] std::size_t alertsAt(const Policy& policy) const {
        const Confusion counts = tuning->withRules.countsUnder(policy);
        return static_cast<std::size_t>(
            std::llround(counts.tp + counts.fp / counts.negativeWeight));
    }
};

/// All that the window, an export or a report shows of a run, finished or not.
struct Comparison {
    std::shared_ptr<const Dataset> data;
    std::shared_ptr<const SplitPlan> plan;
    Aim aim;
    std::vector<Standing> standings; ///< In the order of the entries.
    Rulings rulings;                 ///< Of the aim's rules.
    bool testsUndatedList = false;   ///< Whether one of them does, which may flatter it.

    [[nodiscard]] const Standing* find(std::string_view id) const;
    [[nodiscard]] bool complete() const;
    [[nodiscard]] std::vector<ModelResult> results() const;
};

/// Takes from `earlier`, which may be null, whatever has not changed.
[[nodiscard]] Comparison compare(std::shared_ptr<const Dataset> data,
                                 std::shared_ptr<const SplitPlan> plan,
                                 std::vector<ModelResult> results, const Aim& aim,
                                 const Comparison* earlier = nullptr,
                                 const std::stop_token& stop = {});

} // namespace fraudlens

#pragma once

#include "app/command.h"
#include "core/thresholds/aim.h"

namespace fraudlens {

/// The thresholds or their goals, the rules, and what a goal may need.
class AimOptions {
public:
    void addTo(Command& command);
    /// Throws if the options contradict each other or do not suit the data.
    void check(const Dataset& data, bool goalOnlyRanks = false) const;

    /// Where only one of two thresholds is stated, it stands here as a goal.
    [[nodiscard]] Aim aim() const;
    /// Set where no goal has a threshold to choose.
    [[nodiscard]] std::optional<Policy> stated() const;

    [[nodiscard]] bool statesGoal() const { return goalStated_; }
    [[nodiscard]] bool asksForThreshold() const {
        return goalStated_ || at_ || blockAt_ || aim_.hasDecisions();
    }

private:
    void addRuleOptions(Command& command);

    Aim aim_;
    std::optional<double> at_;
    std::optional<double> blockAt_;
    bool goalStated_ = false;
};

/// Warns of values that a rule looks for in vain. A fault in it is an InputError that points at the
/// place.
void checkRuleOption(std::string_view option, const Dataset& data, const std::string& rule);

} // namespace fraudlens

#include "core/thresholds/goal.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

Goal goalNamed(std::string_view id, double value) {
    return {&*std::ranges::find(goalSpecs(), id, &GoalSpec::id), value};
}

} // namespace

Goal alertBudget(double alerts) {
    return goalNamed("alerts", alerts);
}

Goal precisionFloor(double precision) {
    return goalNamed("precision", precision);
}

Goal fixedThreshold(double threshold) {
    return goalNamed("score", threshold);
}

std::string goalSpellings() {
    std::vector<std::string> spellings;
    for (const GoalSpec& spec : goalSpecs()) {
        spellings.push_back(
            fmt::format("{}{}{}", spec.id, spec.placeholder.empty() ? "" : ":", spec.placeholder));
    }
    return formatList(spellings, "or");
}

Goal parseGoal(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto spec = std::ranges::find(goalSpecs(), text.substr(0, colon), &GoalSpec::id);
    if (spec == goalSpecs().end() || Goal{&*spec}.hasValue() != (colon != std::string_view::npos)) {
        throw InputError(fmt::format("\"{}\" is not a goal. Use {}.", text, goalSpellings()));
    }
    Goal goal{&*spec};
    if (goal.hasValue()) {
        const std::optional<double> value = parseExact(text.substr(colon + 1));
        if (!value || (*value < 0 && !goal.isFixed()) || (goal.isShare() && *value > 1)) {
            throw InputError(fmt::format("The goal {} needs a number {}.", text,
                                         goal.isShare()   ? "from 0 to 1, such as 0.9"
                                         : goal.isFixed() ? "such as 0.5"
                                                          : "of 0 or more"));
        }
        goal.value = *value;
    }
    return goal;
}

std::string goalText(const Goal& goal) {
    const std::string id(goal.spec->id);
    return goal.hasValue() ? id + ":" + formatExact(goal.value) : id;
}

ThresholdChoice choose(const Candidates& candidates, const Goal& goal, const GoalTerms& terms) {
    if (candidates.size == 0) {
        return {candidates.none, false};
    }
    return goal.spec->choose(candidates, goal.value, terms);
}

} // namespace fraudlens

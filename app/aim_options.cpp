#include "app/aim_options.h"

#include "core/base/error.h"

namespace fraudlens {

void AimOptions::addTo(Command& command) {
    command.startGroup("Threshold");
    command.add({"--at", "T", "Alert at this score or more",
                 into(at, [](const std::string& text) { return Policy{numberOption(text)}; })});
    command.add({"--goal", "GOAL", goalSpellings() + "; the first by default",
                 [this](const std::string& text) {
                     aim.goal = parseGoal(text);
                     goalStated = true;
                 }});
    command.add({"--review-cost", "X", "What reviewing one alert costs",
                 into(aim.reviewCost, numberOption)});
    command.add({"--true-share", "SHARE", "The real share of positives, if the file is a sample",
                 into(aim.trueShare, numberOption)});
}

void AimOptions::check(const Dataset& data, bool goalOnlyRanks) const {
    if (at && goalStated && !goalOnlyRanks) {
        throw InputError("Give --at or --goal, not both.");
    }
    checkAim(data, aim);
}

} // namespace fraudlens

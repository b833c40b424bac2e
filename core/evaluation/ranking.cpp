#include "core/evaluation/ranking.h"

#include <algorithm>

namespace fraudlens {

std::span<const double> rankedFigures(const Standing& standing, RankBy by) {
    if (by == RankBy::AveragePrecision) {
        return standing.areas.averagePrecision.folds;
    }
    return standing.tuning->checked ? standing.tuning->checked->foldMerits
                                    : std::span<const double>();
}

std::vector<Placing> rank(const Comparison& comparison, RankBy by) {
    std::vector<Placing> placings;
    placings.reserve(comparison.standings.size());
    for (const Standing& standing : comparison.standings) {
        placings.push_back({&standing});
    }
    std::ranges::stable_sort(placings, std::greater(), [&](const Placing& placing) {
        const Standing& standing = *placing.standing;
        const Tuning& tuning = *standing.tuning;
        const bool byGoal = by == RankBy::Goal;
        return std::tuple(standing.hasCurve() && standing.result.failure.empty(),
                          byGoal && tuning.tested->beatsChance, byGoal && tuning.goalMet(),
                          byGoal && tuning.choice.met,
                          byGoal && tuning.choice.met ? tuning.merit : 0,
                          standing.areas.averagePrecision.mean);
    });
    if (placings.size() < 2 || !placings.front().standing->result.complete()) {
        return placings;
    }
    placings.front().verdict = TieVerdict::Best;
    const std::span<const double> best = rankedFigures(*placings.front().standing, by);
    for (Placing& placing : std::span(placings).subspan(1)) {
        const std::span<const double> own = rankedFigures(*placing.standing, by);
        if (placing.standing->result.complete() && best.size() > 1 && own.size() == best.size()) {
            const bool failsAlone = by == RankBy::Goal && !placing.standing->tuning->goalMet() &&
                                    placings.front().standing->tuning->goalMet();
            const bool aloneAtChance = placings.front().standing->tuning->tested->beatsChance &&
                                       !placing.standing->tuning->tested->beatsChance;
            placing.verdict = failsAlone || aloneAtChance ||
                                      differ(best, own, comparison.plan->testToTrainRatio())
                                  ? TieVerdict::Differs
                                  : TieVerdict::TiedWithBest;
        }
    }
    return placings;
}

bool canBeRecommended(const Standing& standing) {
    return standing.result.complete() && standing.tuning->tested->beatsChance &&
           standing.tuning->goalMet();
}

const Standing* recommended(std::span<const Placing> placings) {
    const auto found = std::ranges::find_if(
        placings, [](const Placing& placing) { return canBeRecommended(*placing.standing); });
    return found == placings.end() ? nullptr : found->standing;
}

} // namespace fraudlens

#include "core/present/sentences.h"

#include "core/base/format.h"
#include "core/splits/plan_words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

constexpr const char* flatteryWarning =
    "A rule that was chosen on all rows looks better than it is. Expect less on new rows.";

} // namespace

std::string outcomeSentence(const Confusion& counts, const Wording& words,
                            std::optional<double> days) {
    const std::string all = formatCount(counts.positives(), words.positive, words.positives);
    if (counts.alerts() == 0) {
        return fmt::format("Raises no alerts, so it catches none of {}.", all);
    }
    const std::string alerts = counts.blocks() == 0
                                   ? formatCount(counts.alerts(), "alert", "alerts")
                                   : formatCount(counts.blocks(), "block", "blocks") + " and " +
                                         formatCount(counts.reviews(), "review", "reviews");
    return fmt::format("Catches {} of {} in {}{}.", formatCount(counts.tp), all, alerts,
                       days && days != 1
                           ? fmt::format(" ({} {}a day)", formatNumber(counts.reviews() / *days, 3),
                                         counts.blocks() > 0 ? "reviews " : "")
                           : "");
}

std::string accuracySentence(const Confusion& counts) {
    const auto rightBut = [&](double wrong) {
        // Enough decimals to tell the mistakes from none.
        const double percent = 100 * wrong / counts.rows();
        const int decimals =
            wrong > 0 ? std::max(2, static_cast<int>(std::ceil(-std::log10(percent)))) : 0;
        return fmt::format("{:.{}f}%", 100 - percent, decimals);
    };
    return fmt::format("Accuracy is {}; never alerting would get {}.",
                       rightBut(counts.fp + counts.fn), rightBut(counts.positives()));
}

std::string checkedSentence(const Tuning& tuning, const Aim& aim, Digits digits) {
    if (!tuning.checked) {
        return !tuning.tested->complete
                   ? "The figures to expect follow once every fold has run."
                   : "There are too few rows to say what to expect of new ones.";
    }
    const Checked& check = *tuning.checked;
    std::string sentence =
        fmt::format("Expect {} precision and {} recall on new rows.",
                    formatPercent(check.counts.precision()), formatPercent(check.counts.recall()));
    if (digits == Digits::Rounded) {
        sentence =
            "The figures to expect come from rows that played no part in setting the thresholds.";
    }
    if (const auto right = check.counts.blocksAlone().precision(); right && check.blockGoalHolds) {
        sentence +=
            fmt::format(" Of the blocks, {} were right when checked.", formatRoundedPercent(right));
    }
    const auto folds = [&](std::size_t count) {
        return tuning.tested->period ? formatCount(count, "window", "windows")
                                     : formatCount(count, "fold", "folds");
    };
    if (tuning.newestAlertRate) {
        sentence += " The newest window is the busiest, so it set the threshold.";
    }
    if (check.skippedFolds > 0) {
        sentence += fmt::format(
            " The check leaves out {}, as there were too few earlier rows to set a threshold.",
            folds(check.skippedFolds));
    }
    if (!check.holds) {
        return (aim.goal.isBudget()
                    ? fmt::format("The goal did not hold when checked: {} of the budget was used. ",
                                  formatPercent(check.used / check.budget))
                    : "The goal did not hold when checked. ") +
               sentence;
    }
    if (!check.blockGoalHolds) {
        return fmt::format(
            "The goal for the blocks did not hold when checked: {} of them were right. {}",
            formatPercent(check.counts.blocksAlone().precision()), sentence);
    }
    if (check.unmetFolds > 0 && tuning.choice.met) {
        sentence += fmt::format(" In {}, no threshold reached {}.", folds(check.unmetFolds),
                                aim.blockGoal ? "both goals" : "the goal");
    }
    return sentence;
}

std::string trustSentence(const Comparison& comparison, const Standing& standing, Digits digits) {
    if (standing.result.entry.chosenOnAllRows) {
        return flatteryWarning;
    }
    return checkedSentence(*standing.tuning, comparison.aim, digits) + listWarning(comparison);
}

std::string listWarning(const Comparison& comparison) {
    return comparison.testsUndatedList ? " A rule tests a list that has no dates. If the list was "
                                         "made after these rows, the figures are too good."
                                       : "";
}

std::string tiesSentence(std::span<const Placing> placings, RankBy by) {
    std::vector<std::string> tied;
    bool known = false;
    for (const Placing& placing : placings) {
        if (placing.verdict == TieVerdict::Unknown && placing.standing->result.failure.empty()) {
            return {};
        }
        known |=
            placing.verdict == TieVerdict::TiedWithBest || placing.verdict == TieVerdict::Differs;
        if (placing.verdict == TieVerdict::TiedWithBest) {
            tied.push_back(entryName(placing.standing->result.entry));
        }
    }
    if (!known || (by == RankBy::Goal && !placings.front().standing->tuning->choice.met)) {
        return {};
    }
    if (std::ranges::none_of(placings, [](const Placing& one) {
            return one.standing->tuning->tested->beatsChance;
        })) {
        return "No model can be told from chance.";
    }
    const std::string best = entryName(placings.front().standing->result.entry);
    const std::string figure = by == RankBy::Goal ? "at the goal" : "by AP";
    const Tuning& first = *placings.front().standing->tuning;
    const auto stronger = std::ranges::max_element(
        placings, {}, [](const Placing& one) { return one.standing->tuning->merit; });
    if (by == RankBy::Goal && first.goalMet() && !stronger->standing->tuning->goalMet() &&
        stronger->standing->tuning->choice.met) {
        return fmt::format("{} is the best of those that meet the goal. {} does better, but misses "
                           "the goal when checked.",
                           best, entryName(stronger->standing->result.entry));
    }
    constexpr std::size_t enoughFolds = 5;
    const std::size_t folds = rankedFigures(*placings.front().standing, by).size();
    if (!tied.empty() && folds < enoughFolds) {
        return fmt::format(
            "{} leads {}, but there were only {} tests. That is too few to show that it beats {}.",
            best, figure, folds, formatList(tied, "or"));
    }
    return tied.empty()
               ? fmt::format("{} leads every other model {}, beyond chance.", best, figure)
               : fmt::format("{} cannot be told apart from {} {}.", formatList(tied), best, figure);
}

std::string additionsSentence(const Comparison& comparison) {
    std::vector<std::string> sentences;
    const auto compareWith = [&](const Standing& with, const Entry& plain, std::string_view what) {
        const auto without =
            std::ranges::find(comparison.standings, entryText(plain),
                              [](const Standing& one) { return entryText(one.result.entry); });
        if (without == comparison.standings.end() || !without->result.complete()) {
            return;
        }
        const Spread& own = with.areas.averagePrecision;
        const Spread& other = without->areas.averagePrecision;
        const std::string name = entryName(with.result.entry);
        if (own.folds.size() > 1 &&
            !differ(own.folds, other.folds, comparison.plan->testToTrainRatio())) {
            sentences.push_back(fmt::format("{} make no clear difference to {}.", what, name));
        } else {
            sentences.push_back(fmt::format("{} take {} from AP {:.3f} to {:.3f}.", what, name,
                                            other.mean, own.mean));
        }
    };
    for (const Standing& standing : comparison.standings) {
        const Entry& entry = standing.result.entry;
        if (!standing.result.complete() || !entry.spec().learns) {
            continue;
        }
        if (findsFeatures(entry)) {
            compareWith(standing, withFinding(entry, false), "Found features");
        }
        if (entry.history) {
            compareWith(standing, twinOf(entry), "History features");
        }
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

std::string withFlattery(std::string text, std::span<const Standing> shown) {
    if (std::ranges::any_of(shown,
                            [](const Standing& one) { return one.result.entry.chosenOnAllRows; })) {
        text += text.empty() ? "" : " ";
        text += flatteryWarning;
    }
    return text;
}

std::string methodCaption(const Comparison& comparison) {
    const Dataset& data = *comparison.data;
    std::string caption =
        fmt::format("{}: {}, {}; {}.", data.name(), formatCount(data.rows.size(), "row", "rows"),
                    formatCount(data.positives, data.wording.positive, data.wording.positives),
                    planPhrase(comparison.plan->summary, data.wording));
    if (comparison.aim.trueShare) {
        caption += fmt::format(" Reweighted to {} {}.", formatPercent(comparison.aim.trueShare),
                               data.wording.positives);
    }
    const bool isPartial = std::ranges::any_of(comparison.standings, [](const Standing& one) {
        return one.hasCurve() && !one.result.complete();
    });
    return withFlattery(isPartial ? caption + " Not every fold has run." : caption,
                        comparison.standings);
}

std::string curveCaption(const Comparison& comparison) {
    const SplitPlan& plan = *comparison.plan;
    if (plan.reportedCount == 1) {
        return methodCaption(comparison) + " Curves and AP are those of the test rows.";
    }
    return fmt::format("{} The curves pool the test rows{}. AP is the mean of {} {}, with its "
                       "standard deviation in brackets.",
                       methodCaption(comparison),
                       plan.firstRepeat().size() < plan.reportedCount ? " of the first repeat" : "",
                       plan.reportedCount, plan.testedPeriod() ? "windows" : "folds");
}

} // namespace fraudlens

#include "core/present/figures.h"

#include "core/base/format.h"
#include "core/thresholds/goal_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

bool saysLittle(const std::optional<Range>& range) {
    constexpr double widestOfUse = 0.6;
    return range && range->high - range->low > widestOfUse;
}

/// Rounded outwards, so that it never claims more than is known.
std::string formatRange(const std::optional<Range>& interval, Digits digits) {
    if (!interval || (digits == Digits::Rounded && saysLittle(interval))) {
        return {};
    }
    const double steps = interval->high < 0.1 ? 10 : 1;
    return fmt::format("{}–{}%", std::floor(100 * steps * interval->low) / steps,
                       std::ceil(100 * steps * interval->high) / steps);
}

/// As someone would type it.
bool isShort(double threshold) {
    constexpr std::size_t typedLength = 8;
    return formatExact(threshold).size() <= typedLength;
}

/// More near 1, where scores crowd.
int usualDigits(double threshold) {
    return 4 +
           (threshold > 0.9 && threshold < 1 ? static_cast<int>(-std::log10(1 - threshold)) : 0);
}

/// Rounding up would lose the row that the threshold stands on.
double roundedDown(double threshold, int digits) {
    const double step = std::pow(10.0, std::floor(std::log10(std::abs(threshold))) + 1 - digits);
    const auto rounded = [&](double value) {
        return parseExact(fmt::format("{:.{}g}", value, digits)).value_or(threshold);
    };
    return rounded(threshold) <= threshold ? rounded(threshold) : rounded(threshold - step / 2);
}

std::string meritText(const Standing& standing, const Aim& aim) {
    if (!standing.tuning->tested->complete) {
        return {};
    }
    if (!standing.tuning->choice.met) {
        return "–";
    }
    return aim.goal.spec->merit.format(standing.tuning->merit);
}

std::string statusText(const Placing& placing) {
    const ModelResult& result = placing.standing->result;
    if (!result.failure.empty()) {
        return "failed";
    }
    if (!result.complete()) {
        return fmt::format("{}% done", 100 * result.foldsDone() / result.folds.size());
    }
    if (!placing.standing->tuning->tested->beatsChance) {
        return "at chance";
    }
    if (result.entry.chosenOnAllRows) {
        return "optimistic";
    }
    if (!placing.standing->tuning->goalMet()) {
        return "goal not met";
    }
    return placing.verdict == TieVerdict::Best           ? "best"
           : placing.verdict == TieVerdict::TiedWithBest ? "≈ best"
           : placing.verdict == TieVerdict::Differs      ? "behind"
                                                         : "";
}

constexpr std::ptrdiff_t trainingColumn = 2;

bool showsTraining(const Comparison& comparison) {
    return std::ranges::any_of(comparison.standings,
                               [](const Standing& one) { return one.result.training != nullptr; });
}

} // namespace

std::string rangePeriod(const Estimate& estimate) {
    if (!estimate.rangeDays) {
        return {};
    }
    const double weeks = *estimate.rangeDays / 7;
    return weeks == 1 ? "the next week" : fmt::format("the next {:.0f} weeks", weeks);
}

std::string rangeSentence(const Estimate& estimate, Digits digits) {
    const std::string meaning =
        estimate.rangeDays
            ? fmt::format("Brackets hold the 95% range for {}.", rangePeriod(estimate))
            : "Brackets hold 95% intervals for rows like the tested ones, not a range for the next "
              "file.";
    const bool anyVast = saysLittle(estimate.precision) || saysLittle(estimate.recall);
    if (digits == Digits::Full || !anyVast) {
        return meaning + (anyVast ? " A range this wide says little." : "");
    }
    const bool noneLeft = formatRange(estimate.precision, digits).empty() &&
                          formatRange(estimate.recall, digits).empty();
    return noneLeft ? "The test was too small to say how far these figures may vary." : meaning;
}

std::array<Figure, 3> qualityFigures(const Estimate& estimate, const Wording& words,
                                     Digits digits) {
    const Confusion& counts = estimate.counts;
    const auto percent = digits == Digits::Full ? formatPercent : formatRoundedPercent;
    return {
        {{"Precision", percent(counts.precision()), formatRange(estimate.precision, digits),
          "The share of the alerts that are " + words.positives + ". " + rangeSentence(estimate)},
         {"Recall", percent(counts.recall()), formatRange(estimate.recall, digits),
          "The share of the " + words.positives + " that get an alert. " + rangeSentence(estimate)},
         {"F1", fmt::format("{:.{}f}", counts.f1(), digits == Digits::Full ? 3 : 2), "",
          "One figure for precision and recall together; it is high only when both are."}}};
}

std::vector<Figure> thresholdFigures(const Estimate& estimate, const Dataset& data, const Aim& aim,
                                     const Policy& policy, const Rates& rates, Digits digits) {
    const Confusion& counts = estimate.counts;
    const Wording& words = data.wording;
    const bool rounded = digits == Digits::Rounded;
    const auto quality = qualityFigures(estimate, words, digits);
    std::vector<Figure> figures(quality.begin(), quality.end());
    const auto addCount = [&](const std::string& name, double count, const std::string& help) {
        const double rate = rates.daily(count);
        figures.push_back({name + rates.aDay(),
                           rounded      ? formatRounded(rate)
                           : rates.days ? formatNumber(rate, 3)
                                        : formatCount(rate),
                           "", help});
    };
    const auto addMoney = [&](const std::string& name, double amount, const std::string& help) {
        const double rate = rates.monthly(amount);
        figures.push_back({name + rates.aMonth(),
                           rounded      ? formatRounded(rate)
                           : rates.days ? formatCount(rate)
                                        : formatAmount(rate),
                           "", help});
    };
    if (aim.goal.spec->id == "fpr" || (aim.blockGoal && aim.blockGoal->spec->id == "fpr")) {
        figures.push_back(
            {"False alert rate",
             (rounded ? formatRoundedPercent : formatPercent)(counts.falseAlertRate()), "",
             "The share of the rows that are not " + words.positives + " but get an alert."});
    }
    if (hasBlocks(aim, policy)) {
        addCount("Reviews", counts.reviews(), "The alerts that someone must look at.");
        addCount("Blocks", counts.blocks(), "The alerts that are refused without a review.");
        addCount("Wrong blocks", counts.blockedFp,
                 "The blocks that are not " + words.positives + ".");
    } else {
        addCount("Alerts", counts.alerts(), "The rows that someone must look at.");
    }
    if (!data.amounts.empty()) {
        addMoney("Amount caught", counts.amountCaught,
                 "The sum of " + data.plan.amount + " over the " + words.positives +
                     " that get an alert.");
    }
    if (const auto savings = savingsOf(counts, data, aim)) {
        addMoney("Savings", *savings,
                 "The amount caught, less the cost of the reviews and of any wrong blocks.");
    }
    return figures;
}

Grid outcomeGrid(const Confusion& counts, const Wording& words, bool withBlocks) {
    if (!withBlocks) {
        return {{"", "Alert", "No alert"},
                {words.positives, formatCount(counts.tp), formatCount(counts.fn)},
                {words.negatives, formatCount(counts.fp), formatCount(counts.tn)}};
    }
    const Confusion rest = counts.withoutBlocks();
    return {{"", "Blocked", "Reviewed", "Allowed"},
            {words.positives, formatCount(counts.blockedTp), formatCount(rest.tp),
             formatCount(rest.fn)},
            {words.negatives, formatCount(counts.blockedFp), formatCount(rest.fp),
             formatCount(rest.tn)}};
}

std::string policyPhrase(const Policy& policy, const std::function<std::string(double)>& format) {
    const bool reviews = policy.threshold < policy.blockThreshold;
    if (!policy.blocksByScore()) {
        return reviews ? fmt::format("alert at a score of {} or more", format(policy.threshold))
                       : "";
    }
    return fmt::format("block at a score of {} or more{}", format(policy.blockThreshold),
                       reviews ? ", and review from " + format(policy.threshold) : "");
}

std::string caughtByCurrency(const Tuning& tuning, const std::optional<Policy>& stated,
                             const Dataset& data) {
    const Policy policy = tuning.policyAt(stated);
    std::vector<Row> caught;
    for (const ScoredRow& row : tuning.tested->positives) {
        if (tuning.decide(policy, row) != Decision::Allow) {
            caught.push_back(row.row);
        }
    }
    return data.currencies->totals(
        paidAmounts(data.table->columns[*data.roles.amount], data.roles.amountRule), caught);
}

Grid thresholdGrid(const Tuning& tuning, const std::optional<Policy>& stated, const Dataset& data,
                   const Aim& aim, Digits digits) {
    return thresholdGrid(tuning, tuning.estimateAt(data, stated), stated, data, aim, digits);
}

Grid thresholdGrid(const Tuning& tuning, const Estimate& onTested,
                   const std::optional<Policy>& stated, const Dataset& data, const Aim& aim,
                   Digits digits) {
    Grid grid{{""}};
    const auto addColumn = [&](const std::string& title, const Estimate& column,
                               std::optional<double> days) {
        grid.front().push_back(title);
        std::size_t line = 0;
        for (const Figure& figure : thresholdFigures(column, data, aim, tuning.policyAt(stated),
                                                     ratesOf(tuning, days), digits)) {
            if (++line == grid.size()) {
                grid.push_back({figure.name});
            }
            grid[line].push_back(figure.text());
        }
    };
    const bool checked = tuning.checked && !stated;
    if (checked) {
        addColumn("To expect", *tuning.checked, tuning.checked->days);
    }
    // A range belongs to the figures to expect.
    addColumn(checked ? "In hindsight" : "On the tested rows",
              checked ? Estimate{onTested.counts} : onTested, tuning.tested->days);
    if (data.currencies) {
        grid.emplace_back(grid.front().size()).front() = "Amount caught";
        grid.back().back() = caughtByCurrency(tuning, stated, data);
    }
    return grid;
}

std::string formatThreshold(const ThresholdCurve& curve, double threshold) {
    constexpr int mostDigits = 17;
    for (int digits = usualDigits(threshold); digits < mostDigits && !isShort(threshold);
         ++digits) {
        if (const double near = roundedDown(threshold, digits);
            curve.pointsAlerted(near) == curve.pointsAlerted(threshold)) {
            return formatExact(near);
        }
    }
    return formatExact(threshold);
}

std::string formatThreshold(double threshold) {
    return isShort(threshold)
               ? formatExact(threshold)
               : "about " + formatExact(roundedDown(threshold, usualDigits(threshold)));
}

std::string formatSpread(const Spread& spread) {
    if (spread.folds.empty()) {
        return {};
    }
    // Chance itself may lie far below 0.001.
    const int decimals = spread.mean < 0.01 ? 4 : 3;
    return spread.folds.size() == 1
               ? fmt::format("{:.{}f}", spread.mean, decimals)
               : fmt::format("{:.{}f} ({:.3f})", spread.mean, decimals, spread.std);
}

Grid comparisonGrid(const Comparison& comparison, std::span<const Placing> placings) {
    Grid grid{
        {"Model", "AP",
         std::string(comparison.aim.goal.spec->countsMoney ? "Total savings"
                                                           : comparison.aim.goal.spec->merit.name),
         "PR AUC", "ROC AUC", "Time", "Status"}};
    for (const Placing& placing : placings) {
        const Standing& standing = *placing.standing;
        grid.push_back(
            {entryName(standing.result.entry), formatSpread(standing.areas.averagePrecision),
             meritText(standing, comparison.aim), formatSpread(standing.areas.trapezoid),
             formatSpread(standing.areas.roc),
             standing.result.foldsDone() > 0 ? formatDuration(standing.result.seconds()) : "",
             statusText(placing)});
    }
    if (showsTraining(comparison)) {
        for (std::size_t line = 0; line < grid.size(); ++line) {
            grid[line].insert(
                grid[line].begin() + trainingColumn,
                line == 0
                    ? "Training AP"
                    : formatSpread(placings[line - 1].standing->areas.trainingAveragePrecision));
        }
    }
    if (std::all_of(grid.begin() + 1, grid.end(),
                    [](const auto& line) { return line.back().empty(); })) {
        std::ranges::for_each(grid, [](auto& line) { line.pop_back(); });
    }
    return grid;
}

std::vector<std::string> comparisonHelp(const Comparison& comparison) {
    const Wording& words = comparison.data->wording;
    std::vector<std::string> help{
        "Select a model to tune its threshold.",
        "Average precision, as mean (std) over the folds; guessing scores the share of " +
            words.positives + ". Click to rank by it.",
        "The checked figure at the threshold for " + aimPhrase(comparison.aim, words) +
            (comparison.aim.goal.isBudget() ? ". Alerts past the budget do not count" : "") +
            ". Click to rank by it.",
        "The trapezoid area under the curve, as papers give it. Tied scores make it too high.",
        "How often one of the " + words.positives +
            " outscores another row; it looks high when they are rare.",
        "Fitting and scoring, summed over the folds.",
        ("\"≈ best\" marks a model that cannot be told apart from the first. A model is never "
         "recommended if it is at chance, or misses its goal on held-out rows. A rule that was "
         "chosen on all rows looks better than it is.")};
    if (showsTraining(comparison)) {
        help.insert(help.begin() + trainingColumn,
                    "AP on the training rows of the first repeat. If it is far above the tested "
                    "AP, the model is overfitting.");
    }
    return help;
}

} // namespace fraudlens

#include "core/present/figures.h"

#include "core/base/format.h"
#include "core/present/sentences.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens {
namespace {

/// Rounded outwards, so that it never claims more than is known.
std::string formatInterval(const std::optional<Interval>& interval) {
    if (!interval) {
        return {};
    }
    const double steps = interval->high < 0.1 ? 10 : 1;
    return fmt::format("{}–{}%", std::floor(100 * steps * interval->low) / steps,
                       std::ceil(100 * steps * interval->high) / steps);
}

std::string meritName(const Goal& goal) {
    switch (goal.kind) {
    case GoalKind::MaxF1:
        return "F1";
    case GoalKind::Precision:
        return "Recall";
    case GoalKind::Recall:
        return "Precision";
    case GoalKind::Savings:
        return "Savings";
    default:
        return "Caught";
    }
}

std::string meritText(const Standing& standing, const Aim& aim) {
    if (standing.tuning->tested->folds.empty()) {
        return {};
    }
    if (!standing.tuning->choice.met) {
        return "not met";
    }
    const double value = merit(standing.tuning->expected(), aim.goal, aim.reviewCost.value_or(0));
    switch (aim.goal.kind) {
    case GoalKind::MaxF1:
        return fmt::format("{:.3f}", value);
    case GoalKind::Precision:
    case GoalKind::Recall:
        return formatPercent(value);
    default:
        return formatCount(value);
    }
}

std::string statusText(const Placing& placing) {
    const ModelResult& result = placing.standing->result;
    if (!result.failure.empty()) {
        return "failed";
    }
    if (!result.complete()) {
        return fmt::format("{}/{}", result.foldsDone(), result.folds.size());
    }
    return placing.verdict == TieVerdict::Best           ? "best"
           : placing.verdict == TieVerdict::TiedWithBest ? "≈ best"
                                                         : "";
}

} // namespace

std::vector<Figure> thresholdFigures(const Confusion& counts, const Dataset& data, const Aim& aim) {
    const std::string& positives = data.wording.positives;
    std::vector<Figure> figures{
        {"Precision", formatPercent(counts.precision()), formatInterval(counts.precisionInterval()),
         "The share of the alerts that are " + positives + ", with its 95% interval."},
        {"Recall", formatPercent(counts.recall()), formatInterval(counts.recallInterval()),
         "The share of the " + positives + " that get an alert, with its 95% interval."},
        {"F1", fmt::format("{:.3f}", counts.f1()), "",
         "One figure for precision and recall together; it is high only when both are."},
        {"Alerts", formatCount(counts.alerts()), "", "The rows that score the threshold or more."}};
    if (!data.amounts.empty()) {
        figures.push_back({"Amount caught", formatAmount(counts.amountCaught), "",
                           "The summed amounts of the " + positives + " that get an alert."});
    }
    if (const auto savings = savingsOf(counts, data, aim)) {
        figures.push_back({"Savings", formatAmount(*savings), "",
                           "The amount caught, less the cost of reviewing every alert."});
    }
    return figures;
}

Grid thresholdGrid(const Confusion& counts, const std::optional<Checked>& checked,
                   const Dataset& data, const Aim& aim) {
    Grid grid{{""}};
    const auto addColumn = [&](const std::string& title, const Confusion& column) {
        grid.front().push_back(title);
        std::size_t line = 0;
        for (const Figure& figure : thresholdFigures(column, data, aim)) {
            if (++line == grid.size()) {
                grid.push_back({figure.name});
            }
            grid[line].push_back(figure.interval.empty()
                                     ? figure.value
                                     : fmt::format("{} ({})", figure.value, figure.interval));
        }
    };
    if (checked) {
        addColumn("Checked", checked->counts);
    }
    addColumn(checked ? "On the rows that chose it" : "On the tested rows", counts);
    return grid;
}

std::string formatThreshold(const ThresholdCurve& curve, double threshold) {
    for (int digits = 3; digits < 17; ++digits) {
        const std::optional<double> rounded = parseExact(fmt::format("{:.{}g}", threshold, digits));
        if (rounded && curve.pointsAlerted(*rounded) == curve.pointsAlerted(threshold)) {
            return formatExact(*rounded);
        }
    }
    return formatExact(threshold);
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
        {"Model", "AP", meritName(comparison.aim.goal), "PR AUC", "ROC AUC", "Time", "Status"}};
    for (const Placing& placing : placings) {
        const Standing& standing = *placing.standing;
        grid.push_back(
            {entryName(standing.result.entry), formatSpread(standing.areas.averagePrecision),
             meritText(standing, comparison.aim), formatSpread(standing.areas.trapezoid),
             formatSpread(standing.areas.roc),
             standing.result.foldsDone() > 0 ? formatDuration(standing.result.seconds()) : "",
             statusText(placing)});
    }
    return grid;
}

std::vector<std::string> comparisonHelp(const Comparison& comparison) {
    const Wording& words = comparison.data->wording;
    return {"Select a model to tune its threshold.",
            "Average precision, as mean (std) over the folds; guessing scores the share of " +
                words.positives + ". Click to rank by it.",
            "The checked figure at the threshold for " + goalPhrase(comparison.aim.goal, words) +
                ". Click to rank by it.",
            "The trapezoid area under the curve, as papers give it; it flatters tied scores.",
            "How often one of the " + words.positives +
                " outscores another row; it looks high when they are rare.",
            "Fitting and scoring, summed over the folds.",
            "\"≈ best\" marks a model whose AP cannot be told apart from that of the first."};
}

} // namespace fraudlens

#include "core/present/score_words.h"

#include "core/base/format.h"
#include "core/fitting/catalogue.h"
#include "core/fitting/portfolio.h"
#include "core/present/figures.h"
#include "core/splits/plan_words.h"
#include "core/table/words.h"
#include "core/thresholds/goal_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string goalClause(const TrainedModel& model) {
    if (!model.goal) {
        return "";
    }
    std::string clause = ", for " + goalPhrase(*model.goal, model.wording);
    if (model.promise && model.promise->goalMet == false) {
        clause += ", which did not hold when checked";
    }
    return clause;
}

} // namespace

std::string modelSentence(const TrainedModel& model) {
    std::vector<std::string> parts;
    if (model.entry.spec().blends) {
        for (const FittedMember& member : model.fitted->members()) {
            parts.push_back(fmt::format("{:.0f}% {}", 100 * member.weight, memberName(member.id)));
        }
    }
    return fmt::format(
        "{}{}, fitted on {} of {}{}. {}{}.{}{}", entryName(model.entry),
        parts.empty() ? "" : " of " + formatList(parts),
        formatCount(model.trainingRows, "row", "rows"), model.trainedOn,
        model.period ? ", " + formatDays(*model.period) : "",
        model.policy.neverAlerts()
            ? "It raises no alerts"
            : fmt::format("It alerts at {}{} or more",
                          parseExact(formatScore(model.policy.threshold)) == model.policy.threshold
                              ? ""
                              : "about ",
                          formatScore(model.policy.threshold)),
        goalClause(model),
        !model.promise            ? " It was not validated, so nothing is promised."
        : model.promise->atChance ? " In validation it could not be told from chance."
                                  : "",
        model.where.empty() ? ""
                            : fmt::format(" It was fitted and tested only where {}. It scores "
                                          "every row, but nothing is promised for others.",
                                          shortened(model.where, 200)));
}

std::string savingNotice(const TrainedModel& model) {
    if (model.history && !model.entry.spec().keepsTrainingRows) {
        return fmt::format("This model's file holds the history of the newest {}: their times, "
                           "amounts, labels and hashed keys. Guard it as you guard the data.",
                           formatCount(model.history->rows.size(), "row", "rows"));
    }
    return model.entry.spec().keepsTrainingRows
               ? "This model's file holds the training rows themselves. Guard it as you guard the "
                 "data."
               : "";
}

std::string twinSentence(const TrainedModel& model) {
    if (!model.twin || !model.twin->promise) {
        return "";
    }
    const Confusion& counts = model.twin->promise->counts;
    return fmt::format("When days or their labels are missing, a fallback model without history "
                       "scores instead, at {} recall and {} precision.",
                       formatPercent(counts.recall()), formatPercent(counts.precision()));
}

std::string alertsSentence(const ScoreSummary& summary) {
    const std::string rows =
        summary.lines > summary.rows
            ? fmt::format("{} on {} lines", formatCount(summary.rows, "payment", "payments"),
                          formatCount(summary.lines))
            : formatCount(summary.rows, "row", "rows");
    return fmt::format("{} in {} ({}).", formatCount(summary.alerts, "alert", "alerts"), rows,
                       formatPercent(static_cast<double>(summary.alerts) / summary.rows));
}

std::vector<std::string> scoringNotes(const ScoreSummary& summary) {
    std::vector<std::string> notes = summary.warnings;
    std::ranges::transform(summary.matches, std::back_inserter(notes), matchSentence);
    return notes;
}

Grid promiseGrid(const TrainedModel& model, const ScoreSummary* summary) {
    Grid grid{{""}, {"Precision"}, {"Recall"}, {"F1"}, {"Alert rate"}};
    const auto addColumn = [&](const std::string& title, const std::optional<Estimate>& estimate,
                               double rate) {
        const auto [precision, recall, f1] =
            qualityFigures(estimate.value_or(Estimate()), model.wording);
        const bool anyPositive = estimate && estimate->counts.positives() > 0;
        const std::string absent = estimate ? "–" : "no labels";
        grid[0].push_back(title);
        grid[1].push_back(estimate ? precision.text() : absent);
        grid[2].push_back(anyPositive ? recall.text() : absent);
        grid[3].push_back(anyPositive ? f1.text() : absent);
        grid[4].push_back(formatPercent(rate));
    };
    if (summary != nullptr) {
        addColumn("This file",
                  summary->counts ? std::optional(Estimate{*summary->counts}) : std::nullopt,
                  static_cast<double>(summary->alerts) / summary->rows);
    }
    const TrainedModel& used = summary != nullptr ? modelUsed(model, *summary) : model;
    if (const auto& promise = used.promise) {
        const std::string period = summary == nullptr ? rangePeriod(*promise) : "";
        addColumn(&used != &model    ? "Promised, no history"
                  : !period.empty()  ? "Promised for " + period
                  : promise->checked ? "Promised by validation"
                                     : "Promised",
                  summary != nullptr ? summary->promised : std::optional<Estimate>(*promise),
                  promise->alertRate);
    }
    return grid.front().size() > 1 ? grid : Grid();
}

} // namespace fraudlens

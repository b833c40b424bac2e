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
#include <fmt/ranges.h>

namespace fraudlens {
namespace {

std::string policySentence(const TrainedModel& model) {
    const Policy byScore = model.entry.isRule() ? Policy() : model.policy;
    const std::string thresholds =
        policyPhrase(byScore, [](double threshold) { return formatThreshold(threshold); });
    std::vector<std::string> sentences;
    if (!thresholds.empty()) {
        sentences.push_back("It will " + thresholds + ".");
    } else if (!model.entry.isRule()) {
        sentences.emplace_back("Its scores raise no alerts.");
    }
    std::vector<std::string> rules;
    for (const Decision action : {Decision::Allow, Decision::Block, Decision::Review}) {
        if (const auto count = std::ranges::count(model.rules, action, &PolicyRule::action);
            count > 0) {
            rules.push_back(
                fmt::format("{} {} rule{}", count, nameOf(action), count == 1 ? "" : "s"));
        }
    }
    if (!rules.empty()) {
        sentences.push_back("It follows " + formatList(rules) + ".");
    }
    if (model.goal &&
        (!model.entry.isRule() || (model.promise && model.promise->goalMet == false))) {
        sentences.push_back(
            "Its goal is " +
            aimPhrase({.goal = *model.goal, .blockGoal = model.blockGoal}, model.wording) + ".");
    }
    if (model.promise && model.promise->goalMet == false) {
        sentences.emplace_back("That goal did not hold when checked.");
    }
    return sentences.empty() ? "" : fmt::format(" {}", fmt::join(sentences, " "));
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
        "{}{}, {} {} of {}{}.{}{}{}", shortened(entryName(model.entry), 200),
        parts.empty() ? "" : " of " + formatList(parts),
        model.entry.isRule() ? "saved with" : "fitted on",
        formatCount(model.trainingRows, "row", "rows"), model.trainedOn,
        model.period ? ", " + formatDays(*model.period) : "", policySentence(model),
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
                       "scores instead. Expect {} recall and {} precision from it.",
                       formatPercent(counts.recall()), formatPercent(counts.precision()));
}

std::string alertsSentence(const ScoreSummary& summary) {
    if (summary.rows == 0) {
        return "The file has no rows to score.";
    }
    const std::string rows =
        summary.lines > summary.rows
            ? fmt::format("{} on {} lines", formatCount(summary.rows, "payment", "payments"),
                          formatCount(summary.lines))
            : formatCount(summary.rows, "row", "rows");
    return fmt::format("{} in {} ({}){}.", formatCount(summary.alerts, "alert", "alerts"), rows,
                       formatPercent(static_cast<double>(summary.alerts) / summary.rows),
                       summary.blocks == 0
                           ? ""
                           : fmt::format(": {} to block and {} to review",
                                         formatCount(summary.blocks),
                                         formatCount(summary.alerts - summary.blocks)));
}

std::vector<std::string> scoringNotes(const ScoreSummary& summary) {
    std::vector<std::string> notes = summary.warnings;
    std::ranges::transform(summary.matches, std::back_inserter(notes), matchSentence);
    return notes;
}

Grid promiseGrid(const TrainedModel& model, const ScoreSummary* summary) {
    if (summary != nullptr && summary->rows == 0) {
        return {};
    }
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
    if (used.mayBlock()) {
        std::vector<std::string>& line = grid.emplace_back(1, "Block rate");
        if (summary != nullptr) {
            line.push_back(formatPercent(static_cast<double>(summary->blocks) / summary->rows));
        }
        if (used.promise) {
            line.push_back(formatPercent(used.promise->counts.blocksAlone().alertRate()));
        }
        std::vector<std::string>& right = grid.emplace_back(1, "Block precision");
        if (summary != nullptr) {
            right.push_back(summary->counts
                                ? formatPercent(summary->counts->blocksAlone().precision())
                                : "no labels");
        }
        if (used.promise) {
            right.push_back(formatPercent(used.promise->counts.blocksAlone().precision()));
        }
    }
    return grid.front().size() > 1 ? grid : Grid();
}

} // namespace fraudlens

#include "core/scoring/score_tally.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/roles/source_findings.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace fraudlens {
namespace {

/// More than twice or less than half as many, and more than chance would explain.
bool farFrom(double seen, double expected) {
    return (seen > 2 * expected || seen < expected / 2) &&
           std::abs(seen - expected) > 3 * std::sqrt(std::max(expected, 1.0));
}

/// The days that mostly lie within each span.
std::vector<std::string> daysOf(std::span<const TimeSpan> spans, const TrainedModel& model) {
    const double day = model.plan.history.day;
    const auto name = [&](double index) {
        return model.history->timesAreDates ? formatDate(index * day)
                                            : "day " + formatNumber(index, 6);
    };
    std::vector<std::string> names;
    for (const auto& [start, end] : spans) {
        const double first = std::floor(start / day + 0.5);
        const double last = std::ceil(end / day - 0.5) - 1;
        names.push_back(last > first ? name(first) + " to " + name(last) : name(first));
    }
    return names;
}

std::string gainSentence(const TrainedModel& model) {
    if (!model.promise || !model.twin->promise) {
        return "";
    }
    const auto figures = [](const Promise& promise) {
        return fmt::format("{} recall at {} precision", formatPercent(promise.counts.recall()),
                           formatPercent(promise.counts.precision()));
    };
    return fmt::format(" With them the promise would be {}, not {}.", figures(*model.promise),
                       figures(*model.twin->promise));
}

} // namespace

std::string missingPhrase(const Holes& holes, const TrainedModel& model) {
    std::vector<std::string> parts;
    if (!holes.rows.empty()) {
        parts.push_back("the rows of " + shortList(daysOf(holes.rows, model), 3));
    }
    if (!holes.labels.empty()) {
        parts.push_back("the labels of " + shortList(daysOf(holes.labels, model), 3));
    }
    if (holes.mostlyUndated) {
        parts.push_back("the times of " + formatCount(holes.undated, "row", "rows"));
    }
    return formatList(parts);
}

std::vector<std::string> gapNotes(const Holes& holes, const TrainedModel& model) {
    const double length = model.plan.history.day;
    std::vector<std::string> notes;
    notes.reserve(holes.thin.size());
    for (const auto& [day, rows, usual] : holes.thin) {
        notes.push_back(fmt::format(
            "{} has {} where about {} are usual. If rows are missing, the history counts are too "
            "low.",
            daysOf(std::array{TimeSpan{day * length, (day + 1) * length}}, model).front(),
            formatCount(rows, "row", "rows"), formatCount(usual)));
    }
    if (holes.staleReports && holes.empty()) {
        notes.emplace_back(
            "This model counts positives as soon as they are reported, and the newest list is "
            "missing. Without it, the model catches fewer than it promises.");
    }
    return notes;
}

void ScoreTally::noteTable(const Table& table) {
    for (const ColumnSpec& spec : model_.columns) {
        if (const Column& column = table.columns[table.require(spec.name)];
            !column.strays.empty()) {
            strays_.try_emplace(spec.name, 0, column.strays.front()).first->second.first +=
                column.strayCount;
        }
    }
    for (std::size_t place = 0; place < table.additions.size(); ++place) {
        Addition sum = table.additions[place];
        summary_.matches.resize(table.additions.size());
        sum.matchedRows += summary_.matches[place].matchedRows;
        sum.unmatchedRows += summary_.matches[place].unmatchedRows;
        summary_.matches[place] = std::move(sum);
    }
    if (summary_.lines == 0) {
        std::ranges::transform(layoutFindings(table), std::back_inserter(summary_.warnings),
                               &Finding::message);
    }
    summary_.lines += table.lineCount();
    if (summary_.rows == 0 && !model_.entry.isRule() &&
        table.fingerprint == model_.trainingFingerprint) {
        summary_.warnings.emplace_back("The model was fitted on these very rows, so its results "
                                       "here say nothing about new ones.");
    }
}

std::vector<double> ScoreTally::score(const FedRows& rows, const ReadyRows& ready,
                                      const std::stop_token& stop) {
    const TrainedModel& used = *ready.model;
    std::vector<double> scores =
        used.fitted->score(ready.features, firstRows(rows.table->rowCount), stop);
    std::vector<ProfileTally>& profiles =
        profiles_.try_emplace(&used, used.profiles.begin(), used.profiles.end()).first->second;
    parallelFor(profiles.size(),
                [&](std::size_t index) { profiles[index].add(ready.features[index]); });
    noteTable(*rows.table);
    std::size_t payments = 0;
    for (Row row = 0; row < scores.size(); ++row) {
        if (rows.isRepeat(row)) {
            continue;
        }
        ++payments;
        const Decision decision = ready.decide(row, scores[row]);
        summary_.alerts += decision != Decision::Allow ? 1 : 0;
        summary_.blocks += decision == Decision::Block ? 1 : 0;
        if (!rows.unsettled.empty() && rows.unsettled[row]) {
            ++unsettledRows_;
        } else if (rows.labels[row] != noLabel) {
            (summary_.counts ? *summary_.counts : summary_.counts.emplace())
                .add(rows.labels[row] == 1, decision, 0);
        }
    }
    onlyPositivesMarked_ = rows.labelsAreListed || model_.labelRule.blankIsNegative;
    summary_.rows += payments;
    rowsOfTwin_ += &used == &model_ ? 0 : payments;
    return scores;
}

void ScoreTally::describeHoles(const Holes& holes, ScoreSummary& summary) const {
    summary.missingDays = daysOf(holes.rows, model_);
    summary.missingLabels = daysOf(holes.labels, model_);
    for (const auto& [start, end] : holes.rows) {
        const double length = model_.plan.history.day;
        for (double day = std::floor(start / length + 0.5); day < std::ceil(end / length - 0.5);
             ++day) {
            summary.emptyDays.push_back(day);
        }
    }
    const char* const advice =
        !holes.labels.empty() ? " Add the earlier rows with their labels (--earlier), or with "
                                "the newest list of positives (--positives-from)."
        : !holes.rows.empty() ? " Add them as earlier rows (--earlier), or open the case book that "
                                "has them. If nothing was paid then, declare a holiday (--holiday)."
                              : "";
    summary.warnings.insert(
        summary.warnings.begin(),
        fmt::format("{} scored without history, as {} are missing.{}{}",
                    rowsOfTwin_ == summary.rows ? "The file was"
                                                : formatCount(rowsOfTwin_, "row was", "rows were"),
                    missingPhrase(holes, model_), advice, gainSentence(model_)));
}

void ScoreTally::describeGaps(const Holes& holes, ScoreSummary& summary) const {
    if (holes.undated > 0 && !holes.mostlyUndated) {
        summary.warnings.push_back(formatCount(holes.undated, "row has", "rows have") +
                                   " no time, and so no history.");
    }
    std::ranges::copy(gapNotes(holes, model_), std::back_inserter(summary.warnings));
}

void ScoreTally::describeValues(const TrainedModel& used, ScoreSummary& summary) const {
    const std::vector<ProfileTally>& profiles = profiles_.at(&used);
    for (std::size_t index = 0; index < profiles.size(); ++index) {
        const FeatureSpec& feature = used.profiles[index].feature;
        if (profiles[index].hasMoved()) {
            summary.moved.push_back(feature.name);
        }
        if (const std::size_t unseen = profiles[index].unseen(); unseen > 0) {
            summary.unseen[feature.column] = unseen;
            summary.warnings.push_back(
                fmt::format("{} an unseen value of {}, which training never met.",
                            formatCount(unseen, "row has", "rows have"), feature.column));
        }
    }
    if (!summary.moved.empty()) {
        summary.warnings.push_back(
            fmt::format("The values of {} have moved far from the training data.",
                        shortList(summary.moved, 8)));
    }
    for (const auto& [column, strays] : strays_) {
        summary.warnings.push_back(fmt::format(
            "{} of {} could not be read and counted as missing, such as \"{}\" on line {}.",
            formatCount(strays.first, "cell", "cells"), column, strays.second.text,
            strays.second.line));
    }
    for (const Addition& match : summary.matches) {
        if (match.kind == Addition::Kind::Lookup && match.unmatchedRows > 0) {
            summary.warnings.push_back(
                fmt::format("{} no match in {}.",
                            formatCount(match.unmatchedRows, "row has", "rows have"), match.file));
        }
        if (const std::string remarks = remarksOn(match); !remarks.empty()) {
            summary.warnings.push_back(match.file + ": " + remarks);
        }
    }
}

ScoreSummary ScoreTally::summary(const Holes& holes) const {
    ScoreSummary summary = summary_;
    summary.usedHistory = model_.history && rowsOfTwin_ == 0;
    const TrainedModel& used = modelUsed(model_, summary);
    // Where only positives are marked and none is, the labels are not in yet.
    if (onlyPositivesMarked_ && summary.counts && summary.counts->positives() == 0) {
        summary.counts.reset();
    }
    if (summary.counts && unsettledRows_ > 0) {
        summary.warnings.push_back(
            fmt::format("The results leave out {} too new for the list of positives.",
                        formatCount(unsettledRows_, "row that is", "rows that are")));
    }
    if (rowsOfTwin_ > 0) {
        describeHoles(holes, summary);
        for (const PolicyRule& rule : model_.rules) {
            if (std::ranges::count(model_.twin->rules, rule.condition, &PolicyRule::condition) ==
                0) {
                summary.warnings.push_back(fmt::format(
                    "The {} rule \"{}\" needs that history, and could not be applied.{}",
                    nameOf(rule.action), shortened(rule.shownName()),
                    rule.action == Decision::Allow && model_.mayBlock() ? " So nothing was blocked."
                                                                        : ""));
            }
        }
    }
    if (const auto& promise = used.promise) {
        summary.promised =
            estimateFor(*promise, summary.counts ? summary.counts->rows() : summary.rows);
        if (farFrom(summary.alerts, promise->alertRate * summary.rows)) {
            summary.warnings.push_back(
                fmt::format("{} of the rows are alerts, far from the {} that validation expects.",
                            formatPercent(static_cast<double>(summary.alerts) / summary.rows),
                            formatPercent(promise->alertRate)));
        }
    }
    describeGaps(holes, summary);
    if (profiles_.contains(&used)) {
        describeValues(used, summary);
    }
    return summary;
}

} // namespace fraudlens

#include "core/workflow/uses.h"

#include "core/base/error.h"
#include "core/evaluation/fit.h"
#include "core/evaluation/training_curves.h"
#include "core/fitting/catalogue.h"
#include "core/fitting/given_scores.h"
#include "core/thresholds/goal_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

bool needsLabels(const Entry& entry) {
    return !entry.spec().learns || entry.spec().usesLabels;
}

/// So that a report can name each rule, and need not quote it.
void nameRules(Comparison& comparison, Setup& setup) {
    for (auto& [entry, ticked] : setup.entries) {
        if (entry.isRule() && entry.name.empty()) {
            entry.name = unusedName(setup, "Rule");
        }
        for (Standing& standing : comparison.standings) {
            if (standing.id() == entry.id) {
                standing.result.entry.name = entry.name;
            }
        }
    }
    setup.aim = comparison.aim;
    for (PolicyRule& rule : setup.aim.rules) {
        if (rule.name.empty()) {
            rule.name = unusedName(setup, "Rule");
        }
    }
    comparison.aim = setup.aim;
}

} // namespace

std::shared_ptr<const SplitPlan> planFor(const OpenData& open, const Validation& validation,
                                         InnerSplits inner, const std::stop_token& stop) {
    requireLabels(open.table(), open.roles);
    SplitPlan plan = makePlan(*open.data, validation, inner, stop);
    const std::optional<double> from = open.table().testableFrom;
    const std::size_t later = from ? windowsFrom(plan, *from) : plan.reportedCount;
    if (later < plan.reportedCount && (later == 0 || !plan.byDefault)) {
        throw InputError(
            "A saved model can be compared only by time, on rows after its training. " +
            std::string(later == 0 ? "No test window lies there."
                                   : "Use the default validation, or a later start."));
    }
    if (later < plan.reportedCount) {
        Validation fewer = validation;
        fewer.windows = static_cast<int>(later);
        plan = makePlan(*open.data, fewer, inner, stop);
    }
    return std::make_shared<const SplitPlan>(std::move(plan));
}

std::size_t windowsFrom(const SplitPlan& plan, double time) {
    return static_cast<std::size_t>(std::ranges::count_if(plan.reported(), [&](const Split& split) {
        return split.window && split.window->testStart >= time;
    }));
}

void requireNoFailure(std::span<const ModelResult> results) {
    for (const ModelResult& result : results) {
        if (!result.failure.empty()) {
            throw InputError(fmt::format("{} failed: {}", result.entry.id, result.failure));
        }
    }
}

Validated validate(const OpenData& open, const Setup& setup, std::span<const Entry> entries,
                   Thresholds thresholds, const RunListener& listener,
                   const std::stop_token& stop) {
    const bool tuned = thresholds == Thresholds::Tune;
    const auto plan =
        planFor(open, setup.validation, tuned ? InnerSplits::Make : InnerSplits::Skip, stop);
    checkAim(*open.data, setup.aim);
    // A fault in a rule shows before the run, not after it.
    std::ignore = rulingsOf(*open.data, setup.aim.rules);
    Validated run{evaluate(*open.data, *plan, entries, listener, stop)};
    if (std::ranges::none_of(run.results, &ModelResult::complete)) {
        requireNoFailure(run.results);
    }
    run.comparison = compare(open.data, plan, tuned ? run.results : std::vector<ModelResult>(),
                             setup.aim, nullptr, stop);
    return run;
}

void addTrainingFigures(Validated& run, const Progress& progress) {
    const Comparison& before = run.comparison;
    run.results = withTrainingCurves(*before.data, *before.plan, std::move(run.results), progress);
    if (!before.standings.empty()) {
        run.comparison = compare(before.data, before.plan, run.results, before.aim, &before);
    }
}

Comparison runComparison(const OpenData& open, const Setup& setup, std::span<const Entry> entries,
                         const RunListener& listener, const std::stop_token& stop) {
    Validated run = validate(open, setup, entries, Thresholds::Tune, listener, stop);
    requireNoFailure(run.results);
    return std::move(run.comparison);
}

const Standing* chosenStanding(const Comparison& comparison, std::span<const Placing> placings,
                               std::string_view selected) {
    const Standing* chosen = comparison.find(selected);
    if (chosen == nullptr && comparison.complete()) {
        chosen = recommended(placings);
    }
    return chosen != nullptr || placings.empty() ? chosen : placings.front().standing;
}

const Standing& chosenStanding(const Comparison& comparison, const Setup& setup) {
    return *chosenStanding(comparison, rank(comparison, setup.rankBy), setup.selected);
}

TrainedModel trainModel(const OpenData& open, const Setup& setup, const Entry& entry,
                        const Comparison* validated, const RunListener& listener,
                        const std::stop_token& stop) {
    const Policy stated = setup.policy.value_or(Policy());
    for (const double threshold : {stated.threshold, stated.blockThreshold}) {
        if (threshold > 1 && threshold != noAlertsThreshold) {
            throw InputError(
                "A model's scores lie between 0 and 1, so this threshold would never alert.");
        }
    }
    if (validated != nullptr) {
        return train(*validated, *validated->find(entry.id), setup.policy, stop, listener);
    }
    // A rule needs no threshold, and no labels to be saved.
    const bool isSettled = setup.policy || (entry.isRule() && !setup.aim.blocking());
    if (!isSettled || (needsLabels(entry) && !entry.isRule())) {
        requireLabels(open.table(), open.roles);
    }
    if (isSettled && setup.validation.protocol == Protocol::Automatic && isBeyondValidation(open)) {
        return train(allRowsSplitter(*open.data, setup.validation.seed), entry, stated, setup.aim,
                     stop);
    }
    const Comparison comparison = runComparison(open, setup, {&entry, 1}, listener, stop);
    return train(comparison, comparison.standings.front(), setup.policy, stop, listener);
}

RowExplanation explainTableRow(const OpenData& open, const Validation& validation,
                               const Entry& entry, Row line) {
    const Dataset& data = *open.data;
    if (line >= data.table->lineCount()) {
        throw InputError(fmt::format("{} has rows 0 to {}, and no row {}.", data.table->name,
                                     data.table->lineCount() - 1, line));
    }
    const Row row = data.table->rowOfLine(line);
    if (row == missingCode) {
        throw InputError(fmt::format("Row {} is not among those of {}.", line, data.name()));
    }
    if (!data.hasLabel() && !needsLabels(entry)) {
        return explainRow(*fitFinal(allRowsSplitter(data, validation.seed), entry), data, row);
    }
    const auto plan = planFor(open, validation, InnerSplits::Skip);
    return explainRow(*fitSplit(data, *plan, splitTesting(data, *plan, row), entry), data, row);
}

Tuning tuneColumn(const OpenData& open, const std::string& column, const Aim& aim,
                  const std::optional<Policy>& stated) {
    const Dataset& data = *open.data;
    requireLabels(open.table(), open.roles);
    checkAim(data, aim);
    TestedRows tested = testedRows(data, columnScores(data, column, data.rows));
    Tuning tuning = tune(data, std::make_shared<const TestedRows>(std::move(tested)), aim,
                         rulingsOf(data, aim.rules));
    if (!stated && !tuning.choice.met) {
        throw InputError(open.table().name + ": " + unmetSentence(tuning, data.wording, aim));
    }
    return tuning;
}

ReportContent prepareReport(std::shared_ptr<const OpenData> open,
                            const std::shared_ptr<const Comparison>& comparison, Setup setup,
                            const Progress& progress, const std::stop_token& stop) {
    const Standing& chosen = chosenStanding(*comparison, setup);
    if (!chosen.result.failure.empty()) {
        throw InputError(chosen.result.failure);
    }
    if (!comparison->complete()) {
        throw InputError("A report needs every fold of the ticked models. Finish the run first.");
    }
    if (!setup.policy && !chosen.tuning->choice.met) {
        throw InputError(unmetSentence(*chosen.tuning, open->data->wording, comparison->aim));
    }
    Importance importance;
    if (chosen.result.entry.spec().learns) {
        const double folds = comparison->plan->firstRepeat().size();
        importance = measureImportance(
            *comparison->data, *comparison->plan, chosen.result.entry, comparison->aim.trueShare,
            [&](const Importance& soFar) {
                report(progress, soFar.front().drop.folds.size() / folds);
            },
            stop);
    }
    auto named = std::make_shared<Comparison>(*comparison);
    nameRules(*named, setup);
    return {std::move(open), std::move(named), std::move(setup), std::move(importance)};
}

} // namespace fraudlens

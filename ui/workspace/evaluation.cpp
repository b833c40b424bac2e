#include "ui/workspace/evaluation.h"

#include "core/base/error.h"
#include "core/evaluation/run.h"
#include "core/evaluation/training_curves.h"
#include "core/workflow/uses.h"
#include "ui/common/text.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace fraudlens {

Evaluation::Evaluation(Activities& activities)
    : activities_(activities), planJob_(activities), runJob_(activities), trainingJob_(activities) {
    connect(&runJob_, &BackgroundJob::busyChanged, this, &Evaluation::runningChanged);
}

void Evaluation::reset(std::shared_ptr<const OpenData> open, const Setup& setup,
                       std::optional<Results> results) {
    cancel();
    validation_ = setup.validation;
    entries_ = setup.entries;
    results_ = std::move(results);
    setData(std::move(open));
}

void Evaluation::setData(std::shared_ptr<const OpenData> open) {
    cancel();
    open_ = std::move(open);
    if (open_->data->features.empty()) {
        for (ListedEntry& listed : entries_) {
            listed.ticked &= !listed.entry.spec().learns;
        }
    }
    if (results_ && sameData(*results_->data, *open_->data)) {
        results_->attach(open_->data);
    }
    replan();
    emit entriesChanged();
}

void Evaluation::setValidation(const Validation& validation) {
    if (validation != validation_) {
        cancel();
        validation_ = validation;
        replan();
        emit edited();
    }
}

void Evaluation::replan() {
    planProblem_.clear();
    plan_.reset();
    if (results_ && !outOfDate() && !superseded()) {
        planJob_.cancel();
        plan_ = results_->plan;
        emit resultsChanged();
    } else {
        planJob_.start(
            {},
            [open = open_, validation = validation_](const BackgroundJob::Context& job) {
                return planFor(*open, validation, InnerSplits::Make, job.stop);
            },
            [this](std::shared_ptr<const SplitPlan> plan) {
                plan_ = std::move(plan);
                emit planChanged();
                if (std::exchange(runOncePlanned_, false)) {
                    run();
                }
            },
            [this](const std::exception& error) {
                planProblem_ = causeOf(error);
                emit planChanged();
                if (std::exchange(runOncePlanned_, false)) {
                    run();
                }
            });
    }
    emit planChanged();
}

bool Evaluation::outOfDate() const {
    return results_ && (results_->data != open_->data || results_->asked != validation_);
}

const ModelResult* Evaluation::resultOf(const std::string& id) const {
    for (const ModelResult& result :
         results_ ? std::span(results_->models) : std::span<const ModelResult>()) {
        if (result.entry.id == id) {
            return &result;
        }
    }
    return nullptr;
}

std::vector<ModelResult> Evaluation::tickedResults() const {
    std::vector<ModelResult> ticked;
    for (const Entry& entry : tickedEntries(entries_)) {
        if (const ModelResult* result = resultOf(entry.id)) {
            // A rule may have been renamed since it ran.
            ticked.emplace_back(*result).entry = entry;
        }
    }
    return ticked;
}

bool Evaluation::needsRun() const {
    return std::ranges::any_of(tickedEntries(entries_), [this](const Entry& entry) {
        const ModelResult* result = resultOf(entry.id);
        return outOfDate() || superseded() || result == nullptr || !result->complete();
    });
}

void Evaluation::run() {
    std::set<std::string> ids;
    for (const Entry& entry : tickedEntries(entries_)) {
        ids.insert(entry.id);
    }
    if (ids.empty() || !planProblem_.isEmpty()) {
        emit activities_.problem(planProblem_.isEmpty() ? "Tick at least one model to run."
                                                        : planProblem_);
    } else if (!plan_) {
        runOncePlanned_ = true;
    } else {
        if (!results_ || outOfDate() || superseded()) {
            results_ = {open_->data, plan_, validation_};
            emit restarted();
        }
        startRun(std::move(ids));
    }
    emit runningChanged();
}

void Evaluation::startRun(std::set<std::string> ids) {
    std::vector<ModelResult> unfinished;
    for (const Entry& entry : tickedEntries(entries_)) {
        if (ids.contains(entry.id) && resultOf(entry.id) == nullptr) {
            results_->models.push_back(emptyResult(*plan_, entry));
        }
        if (ids.contains(entry.id) && !resultOf(entry.id)->complete()) {
            unfinished.push_back(*resultOf(entry.id));
        }
    }
    runningIds_ = std::move(ids);
    runJob_.start(
        "Validating",
        [this, data = results_->data, plan = plan_, unfinished](const BackgroundJob::Context& job) {
            const auto onEvent = [&](const RunEvent& event) {
                job.post([this, event] {
                    store(event.result);
                    if (event.kind == RunEvent::Kind::ModelFailed) {
                        emit activities_.problem(
                            qs(entryName(event.result.entry) + " failed: " + event.result.failure));
                    }
                    runJob_.setProgress(static_cast<double>(event.progress.done) /
                                            event.progress.total,
                                        qs(progressText(event.progress)));
                });
            };
            return resume(*data, *plan, unfinished, onEvent, job.stop).size();
        },
        [](std::size_t) {});
    emit resultsChanged();
}

void Evaluation::store(const ModelResult& result) {
    for (ModelResult& kept : results_->models) {
        if (kept.entry.id == result.entry.id) {
            kept = result;
        }
    }

    emit resultsChanged();
    emit edited();
}

bool Evaluation::canScoreTrainingRows() const {
    return !outOfDate() && !superseded() &&
           std::ranges::any_of(tickedResults(), lacksTrainingCurves);
}

void Evaluation::scoreTrainingRows() {
    if (!canScoreTrainingRows()) {
        return;
    }
    std::vector<ModelResult> lacking = tickedResults();
    std::erase_if(lacking, std::not_fn(lacksTrainingCurves));
    trainingJob_.start(
        "Scoring the training rows",
        [data = results_->data, plan = results_->plan, lacking](const BackgroundJob::Context& job) {
            return withTrainingCurves(*data, *plan, lacking, job.progress, job.stop);
        },
        [this](const std::vector<ModelResult>& scored) {
            for (const ModelResult& result : scored) {
                store(result);
            }
        });
}

void Evaluation::cancel() {
    trainingJob_.cancel();
    runJob_.cancel();
    if (std::exchange(runOncePlanned_, false)) {
        emit runningChanged();
    }
}

void Evaluation::setTicked(std::size_t place, bool ticked) {
    ListedEntry& listed = entries_.at(place);
    if (std::exchange(listed.ticked, ticked) != ticked) {
        entriesEdited(ticked ? listed.entry.id : "");
    }
}

void Evaluation::addEntry(Entry entry) {
    replaceEntry(entries_.size(), std::move(entry));
}

void Evaluation::replaceEntry(std::size_t place, Entry entry) {
    if (entry.spec().learns) {
        entry = parseEntry(entryText(entry));
    }
    place = placeOf(entry.id).value_or(place);
    entries_.resize(std::max(entries_.size(), place + 1));
    entries_[place] = {entry, true};
    entriesEdited(entry.id);
}

std::optional<std::size_t> Evaluation::placeOf(std::string_view id) const {
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        if (entries_[place].entry.id == id) {
            return place;
        }
    }
    return std::nullopt;
}

void Evaluation::compareWithTwin(Entry entry) {
    if (!entry.spec().learns) {
        return;
    }
    entry.history = true;
    addEntry(entry);
    addEntry(twinOf(entry));
    if (!running() && needsRun()) {
        run();
    }
}

void Evaluation::compareFinding(const Entry& entry) {
    addEntry(withFinding(entry, true));
    addEntry(withFinding(entry, false));
    if (!running() && needsRun()) {
        run();
    }
}

void Evaluation::removeEntry(std::size_t place) {
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(place));
    entriesEdited({});
}

void Evaluation::followRules(std::span<const PolicyRule> rules) {
    const auto place = static_cast<std::size_t>(
        std::ranges::find_if(entries_, isRulesAlone, &ListedEntry::entry) - entries_.begin());
    if (const std::optional<Entry> entry = rulesAloneEntry(rules)) {
        replaceEntry(place, *entry);
    } else if (place < entries_.size()) {
        removeEntry(place);
    }
}

void Evaluation::entriesEdited(const std::string& toRun) {
    if (results_ && !outOfDate() && !superseded() && (runJob_.busy() || !toRun.empty())) {
        std::set<std::string> ids = runJob_.busy() ? runningIds_ : std::set<std::string>();
        ids.insert(toRun);
        startRun(std::move(ids));
    }
    emit entriesChanged();
    emit edited();
}

} // namespace fraudlens

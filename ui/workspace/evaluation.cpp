#include "ui/workspace/evaluation.h"

#include "core/base/error.h"
#include "core/evaluation/run.h"
#include "ui/common/text.h"

#include <algorithm>
#include <utility>

namespace fraudlens {

Evaluation::Evaluation(Activities& activities)
    : activities_(activities), planJob_(activities), runJob_(activities), compareJob_(activities),
      aimJob_(activities) {
    // Folds can end faster than the window can draw them.
    redrawPause_.setSingleShot(true);
    redrawPause_.setInterval(200);
    connect(&redrawPause_, &QTimer::timeout, this, [this] {
        if (comparisonDue_) {
            requestComparison();
        }
    });
    connect(&runJob_, &BackgroundJob::busyChanged, this, &Evaluation::runningChanged);
}

void Evaluation::reset(std::shared_ptr<const OpenData> open, Setup setup,
                       std::optional<Results> results) {
    cancel();
    compareJob_.cancel();
    aimJob_.cancel();
    setup_ = std::move(setup);
    results_ = std::move(results);
    comparison_.reset();
    placings_.clear();
    setData(std::move(open));
    emit aimChanged();
    showComparison(nullptr);
    requestComparison();
}

void Evaluation::setData(std::shared_ptr<const OpenData> open) {
    cancel();
    open_ = std::move(open);
    if (open_->data->features.empty()) {
        for (ListedEntry& listed : setup_.entries) {
            listed.ticked &= listed.entry.isColumn();
        }
    }
    if (results_ && sameData(*results_->data, *open_->data)) {
        results_->data = open_->data;
    }
    replan();
    emit entriesChanged();
}

void Evaluation::setValidation(const Validation& validation) {
    if (validation != setup_.validation) {
        cancel();
        setup_.validation = validation;
        replan();
        emit edited();
    }
}

void Evaluation::replan() {
    planProblem_.clear();
    plan_.reset();
    if (results_ && !outOfDate()) {
        planJob_.cancel();
        plan_ = results_->plan;
        requestComparison();
    } else {
        planJob_.start(
            {},
            [open = open_, validation = setup_.validation](const BackgroundJob::Context& job) {
                requireLabels(open->table(), open->roles);
                return std::make_shared<const SplitPlan>(
                    makePlan(*open->data, validation, InnerSplits::Make, job.stop));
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
    return results_ && (results_->data != open_->data || results_->asked != setup_.validation);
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

bool Evaluation::needsRun() const {
    return std::ranges::any_of(setup_.ticked(), [this](const Entry& entry) {
        const ModelResult* result = resultOf(entry.id);
        return outOfDate() || result == nullptr || !result->complete();
    });
}

void Evaluation::run() {
    std::set<std::string> ids;
    for (const Entry& entry : setup_.ticked()) {
        ids.insert(entry.id);
    }
    if (ids.empty() || !planProblem_.isEmpty()) {
        emit activities_.problem(planProblem_.isEmpty() ? "Tick at least one model to run."
                                                        : planProblem_);
    } else if (!plan_) {
        runOncePlanned_ = true;
    } else {
        if (!results_ || outOfDate()) {
            results_ = {open_->data, plan_, setup_.validation};
            setup_.threshold.reset();
            compareJob_.cancel();
            aimJob_.cancel();
            showComparison(nullptr);
            dropImpossibleGoal();
        }
        startRun(std::move(ids));
    }
    emit runningChanged();
}

void Evaluation::startRun(std::set<std::string> ids) {
    std::vector<ModelResult> unfinished;
    for (const Entry& entry : setup_.ticked()) {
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
    requestComparison();
}

void Evaluation::store(const ModelResult& result) {
    for (ModelResult& kept : results_->models) {
        if (kept.entry.id == result.entry.id) {
            kept = result;
        }
    }

    requestComparison();
    emit edited();
}

void Evaluation::cancel() {
    runJob_.cancel();
    if (std::exchange(runOncePlanned_, false)) {
        emit runningChanged();
    }
}

void Evaluation::setTicked(std::size_t place, bool ticked) {
    ListedEntry& listed = setup_.entries.at(place);
    if (std::exchange(listed.ticked, ticked) != ticked) {
        entriesEdited(ticked ? listed.entry.id : "");
    }
}

void Evaluation::addEntry(Entry entry) {
    replaceEntry(setup_.entries.size(), std::move(entry));
}

void Evaluation::replaceEntry(std::size_t place, Entry entry) {
    entry = parseEntry(entryText(entry));
    const auto same = std::ranges::find(setup_.entries, entry, &ListedEntry::entry);
    if (same != setup_.entries.end()) {
        same->ticked = true;
    } else {
        setup_.entries.resize(std::max(setup_.entries.size(), place + 1));
        setup_.entries[place] = {entry, true};
    }
    entriesEdited(entry.id);
}

void Evaluation::removeEntry(std::size_t place) {
    setup_.entries.erase(setup_.entries.begin() + static_cast<std::ptrdiff_t>(place));
    entriesEdited({});
}

void Evaluation::entriesEdited(const std::string& toRun) {
    const std::vector<Entry> ticked = setup_.ticked();
    if (!setup_.selected.empty() && std::ranges::count(ticked, setup_.selected, &Entry::id) == 0) {
        setup_.selected.clear();
        setup_.threshold.reset();
    }
    if (results_ && !outOfDate() && (runJob_.busy() || !toRun.empty())) {
        std::set<std::string> ids = runJob_.busy() ? runningIds_ : std::set<std::string>();
        ids.insert(toRun);
        startRun(std::move(ids));
    }
    requestComparison();
    emit entriesChanged();
    emit edited();
}

} // namespace fraudlens

#include "core/evaluation/run.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/posix/machine.h"
#include "core/evaluation/fit.h"
#include "core/fitting/shared_work.h"

#include <algorithm>
#include <chrono>

namespace fraudlens {
namespace {

class Run {
public:
    Run(const Dataset& data, const SplitPlan& plan, std::vector<ModelResult> results,
        const RunListener& listener, const std::stop_token& stop)
        : data_(data), plan_(plan), listener_(listener), stop_(stop), results_(std::move(results)) {
        for (std::size_t model = 0; model < results_.size(); ++model) {
            results_[model].failure.clear();
            for (std::size_t split = 0; split < plan.splits.size(); ++split) {
                if (!results_[model].folds[split]) {
                    waiting_.push_back({model, split});
                    ++total_;
                }
            }
        }
    }

    std::vector<ModelResult> finish() {
        // Each thread takes the next job in order; one that finds none helps inside the last fits.
        parallelFor(std::min<std::size_t>(threads_, total_), [&](std::size_t) {
            while (const std::optional<FoldTask> job = nextJob()) {
                perform(*job);
            }
        });
        throwIfStopped(stop_);
        return std::move(results_);
    }

private:
    struct FoldTask {
        std::size_t model;
        std::size_t split;
    };

    /// One fold of every model, then their main curves, then the repeats. Within a stage the
    /// quickest model goes first, and its folds run together, as they share memory.
    std::optional<FoldTask> nextJob() {
        const std::scoped_lock lock(mutex_);
        std::erase_if(waiting_,
                      [this](FoldTask job) { return !results_[job.model].failure.empty(); });
        if (waiting_.empty() || stop_.stop_requested()) {
            return std::nullopt;
        }
        const auto next = std::ranges::min_element(waiting_, {}, [this](FoldTask job) {
            const auto& first = results_[job.model].folds.front();
            return std::tuple(job.split > 0, plan_.splits[job.split].repeat > 0,
                              first ? first->seconds : std::numeric_limits<double>::infinity());
        });
        const FoldTask job = *next;
        waiting_.erase(next);
        return job;
    }

    void perform(const FoldTask& job) {
        const Entry& entry = results_[job.model].entry;
        const Split& split = plan_.splits[job.split];
        std::shared_ptr<const FoldResult> fold;
        std::string failure;
        try {
            const auto start = std::chrono::steady_clock::now();
            const PredictorPtr fitted = fitSplit(data_, plan_, split, entry, stop_, &shared_);
            // Apart, each is a range of an ordered log, which needs no copy.
            std::vector<double> scores = fitted->score(data_.features, split.test, stop_);
            if (!split.leadIn.empty()) {
                const std::vector<double> before =
                    fitted->score(data_.features, split.leadIn, stop_);
                scores.insert(scores.end(), before.begin(), before.end());
            }
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            fold = makeFoldResult(data_, split, std::move(scores), taken.count());
        } catch (const std::exception& error) {
            failure = causeOf(error);
        }
        record(job, std::move(fold), failure);
    }

    void record(const FoldTask& job, std::shared_ptr<const FoldResult> fold,
                const std::string& failure) {
        const std::scoped_lock lock(mutex_);
        ModelResult& result = results_[job.model];
        if (stop_.stop_requested() || !result.failure.empty()) {
            return;
        }
        result.folds[job.split] = std::move(fold);
        result.failure = failure;
        if (listener_) {
            using enum RunEvent::Kind;
            listener_({.kind = !failure.empty()    ? ModelFailed
                               : result.complete() ? ModelDone
                                                   : FoldDone,
                       .result = result,
                       .progress = progress()});
        }
    }

    [[nodiscard]] RunProgress progress() const {
        RunProgress progress{.done = total_, .total = total_, .secondsLeft = 0};
        for (const ModelResult& result : results_) {
            const std::size_t done = result.foldsDone();
            const std::size_t left = result.failure.empty() ? result.folds.size() - done : 0;
            progress.done -= left;
            if (left > 0 && done == 0) {
                progress.secondsLeft.reset();
            } else if (left > 0 && progress.secondsLeft) {
                *progress.secondsLeft += result.seconds() / done * left / threads_;
            }
        }
        return progress;
    }

    const Dataset& data_;
    const SplitPlan& plan_;
    const RunListener& listener_;
    const std::stop_token& stop_;
    const unsigned threads_ = threadCount();
    SharedWork shared_;
    std::mutex mutex_;
    std::vector<ModelResult> results_;
    std::vector<FoldTask> waiting_;
    std::size_t total_ = 0;
};

} // namespace

std::string progressText(const RunProgress& progress) {
    return formatCount(progress.done) + " of " + formatCount(progress.total, "fit", "fits") +
           (progress.secondsLeft ? ", " + formatTimeLeft(*progress.secondsLeft) : "");
}

std::vector<ModelResult> resume(const Dataset& data, const SplitPlan& plan,
                                std::vector<ModelResult> results, const RunListener& listener,
                                const std::stop_token& stop) {
    results = Run(data, plan, std::move(results), listener, stop).finish();
    // Ranking the scores comes next, and would come on top of what the fits have freed.
    releaseFreedMemory();
    return results;
}

std::vector<ModelResult> evaluate(const Dataset& data, const SplitPlan& plan,
                                  std::span<const Entry> entries, const RunListener& listener,
                                  const std::stop_token& stop) {
    std::vector<ModelResult> results;
    for (const Entry& entry : entries) {
        results.push_back(emptyResult(plan, entry));
    }
    return resume(data, plan, std::move(results), listener, stop);
}

} // namespace fraudlens

#include "ui/workspace/explainer.h"

#include "core/base/error.h"

#include <utility>

namespace fraudlens {

Explainer::Explainer(Activities& activities, Tuner& tuner)
    : tuner_(tuner), unusualJob_(activities), rowJob_(activities), importanceJob_(activities),
      responseJob_(activities), learnJob_(activities) {
    connect(&tuner, &Tuner::thresholdChanged, this, &Explainer::follow);
    connect(&tuner.evaluation(), &Evaluation::planChanged, this, &Explainer::follow);
    connect(&importanceJob_, &BackgroundJob::busyChanged, this, &Explainer::importanceChanged);
}

void Explainer::setData(std::shared_ptr<const OpenData> open) {
    open_ = std::move(open);
    unusual_.reset();
    unusualJob_.cancel();
    // A column that is only looked at changes no fit.
    if (models_ && sameData(models_->data(), *open_->data)) {
        emit subjectChanged();
        return;
    }
    models_.reset();
    forget();
}

void Explainer::follow() {
    const Standing* chosen = tuner_.chosen();
    const Comparison* comparison = tuner_.comparison().get();
    if (chosen == nullptr || tuner_.evaluation().outOfDate() ||
        (comparison->data != open_->data && !models_)) {
        if (std::exchange(models_, nullptr)) {
            forget();
        }
    } else if (!models_ || models_->entry() != chosen->result.entry ||
               &models_->plan() != comparison->plan.get() ||
               trueShare_ != comparison->aim.trueShare) {
        models_ =
            std::make_shared<FoldModels>(comparison->data, comparison->plan, chosen->result.entry);
        trueShare_ = comparison->aim.trueShare;
        forget();
    }
}

void Explainer::forget() {
    importance_.clear();
    for (BackgroundJob* job : {&rowJob_, &importanceJob_, &responseJob_, &learnJob_}) {
        job->cancel();
    }
    emit subjectChanged();
}

void Explainer::findUnusualRows() {
    if (unusual_ || unusualJob_.busy()) {
        return;
    }
    unusualJob_.start(
        "Ranking unusual rows",
        [data = open_->data,
         seed = tuner_.evaluation().validation().seed](const BackgroundJob::Context& job) {
            return std::make_shared<const UnusualRows>(findUnusual(*data, seed, job.stop));
        },
        [this](std::shared_ptr<const UnusualRows> found) {
            unusual_ = std::move(found);
            forget();
        });
}

Reasoner Explainer::reasoner() const {
    if (!unusual_ && (!models_ || !models_->entry().spec().learns)) {
        return {};
    }
    return [data = open_->data, models = models_, unusual = unusual_](std::span<const Row> rows,
                                                                      const std::stop_token& stop) {
        return unusual ? briefReasons(*unusual->fitted, data->features, rows, data->wording, stop)
                       : models->reasonsOf(rows, stop);
    };
}

void Explainer::explain(Row row) {
    if (!models_ && !unusual_) {
        return;
    }
    const Standing* chosen = unusual_ ? nullptr : tuner_.chosen();
    rowJob_.start(
        "Finding this row's reasons",
        [row, data = open_->data, models = models_, unusual = unusual_,
         tested = chosen != nullptr ? chosen->tuning->tested
                                    : nullptr](const BackgroundJob::Context& job) {
            RowExplanation explanation = explainRow(
                unusual ? *unusual->fitted
                        : *models->of(splitTesting(*data, models->plan(), row), job.stop),
                *data, row);
            explanation.rankedScore = tested ? tested->scoreOf(row) : std::nullopt;
            return explanation;
        },
        [this, row](const RowExplanation& explanation) { emit explained(row, explanation); },
        [this, row](const std::exception& error) { emit notExplained(row, causeOf(error)); });
}

void Explainer::measure() {
    const auto show = [this](const Importance& soFar) {
        importance_ = soFar;
        emit importanceChanged();
    };
    importanceJob_.start(
        "Shuffling each column",
        [show, models = models_, share = trueShare_](const BackgroundJob::Context& job) {
            const double folds = models->plan().firstRepeat().size();
            const auto onFold = [&](const Importance& soFar) {
                job.post([show, soFar] { show(soFar); });
                job.progress(soFar.front().drop.folds.size() / folds);
            };
            return measureImportance(models->data(), models->plan(), models->entry(), share, onFold,
                                     job.stop);
        },
        show);
}

void Explainer::respondTo(std::size_t feature) {
    responseJob_.start(
        "Moving one feature",
        [feature, open = open_, models = models_](const BackgroundJob::Context& job) {
            const Split& split = models->plan().likeFinalFit();
            return measureResponse(*open->data, *models->of(split, job.stop), split.test, feature,
                                   open->overview.facets[feature], job.stop);
        },
        [this](const Response& response) { emit responded(response); });
}

void Explainer::learn() {
    learnJob_.start(
        "Fitting the final model",
        [models = models_](const BackgroundJob::Context& job) {
            return showLearned(Splitter(models->data(), models->plan()), models->entry(),
                               Summary::Make, job.progress, job.stop);
        },
        [this](const Learned& found) { emit learned(found); });
}

} // namespace fraudlens

// Turning results into a comparison, and tuning its threshold.
#include "core/base/error.h"
#include "core/present/sentences.h"
#include "ui/common/text.h"
#include "ui/workspace/evaluation.h"

namespace fraudlens {

std::vector<ModelResult> Evaluation::tickedResults() const {
    std::vector<ModelResult> ticked;
    for (const Entry& entry : setup_.ticked()) {
        if (const ModelResult* result = resultOf(entry.id)) {
            ticked.push_back(*result);
        }
    }
    return ticked;
}

void Evaluation::requestComparison() {
    comparisonDue_ = results_.has_value();
    if (!comparisonDue_ || compareJob_.busy() || redrawPause_.isActive()) {
        return;
    }
    comparisonDue_ = false;
    compareJob_.start(
        {},
        [data = results_->data, plan = results_->plan, models = tickedResults(), aim = setup_.aim,
         earlier = comparison_](const BackgroundJob::Context& job) {
            return std::make_shared<const Comparison>(
                compare(data, plan, models, aim, earlier.get(), job.stop));
        },
        [this](std::shared_ptr<const Comparison> comparison) {
            showComparison(std::move(comparison));
            if (running() && chosen() != nullptr) {
                redrawPause_.start();
            } else if (comparisonDue_) {
                requestComparison();
            }
        });
}

void Evaluation::showComparison(std::shared_ptr<const Comparison> comparison) {
    comparison_ = std::move(comparison);
    placings_ = comparison_ ? rank(*comparison_, setup_.rankBy) : std::vector<Placing>();
    emit comparisonChanged();
    emit thresholdChanged();
}

const Standing* Evaluation::chosen() const {
    if (placings_.empty()) {
        return nullptr;
    }
    const Standing* selected = comparison_->find(setup_.selected);
    const Standing* standing = selected != nullptr ? selected : placings_.front().standing;
    return standing->hasCurve() ? standing : nullptr;
}

double Evaluation::threshold() const {
    return chosen()->tuning->pointAt(setup_.threshold).threshold;
}

void Evaluation::select(const std::string& id) {
    if (id == setup_.selected) {
        return;
    }
    setup_.selected = id;
    setup_.threshold.reset();
    showComparison(comparison_);
    emit edited();
}

void Evaluation::setRankBy(RankBy by) {
    setup_.rankBy = by;
    showComparison(comparison_);
    emit edited();
}

void Evaluation::setThreshold(double threshold) {
    if (chosen() == nullptr || threshold == this->threshold()) {
        return;
    }
    // A threshold belongs to one model's scores.
    keepChosen();
    setup_.threshold = threshold;
    if (threshold == chosen()->tuning->choice.point.threshold) {
        setup_.threshold.reset();
    }
    emit thresholdChanged();
    emit edited();
}

void Evaluation::setAim(const Aim& aim) {
    if (chosen() == nullptr) {
        return;
    }
    aimJob_.start(
        "Tuning the threshold",
        [aim, shown = comparison_, id = chosen()->id(),
         goalIsNew = aim.goal != setup_.aim.goal](const BackgroundJob::Context& job) {
            checkAim(*shown->data, aim);
            auto tuned = std::make_shared<const Comparison>(
                compare(shown->data, shown->plan, shown->results(), aim, shown.get(), job.stop));
            if (const Tuning& tuning = *tuned->find(id)->tuning; goalIsNew && !tuning.choice.met) {
                throw InputError(unmetSentence(tuning, shown->data->wording, aim));
            }
            return tuned;
        },
        [this, aim](std::shared_ptr<const Comparison> tuned) {
            setup_.aim = aim;
            setup_.threshold.reset();
            compareJob_.cancel();
            emit aimChanged();
            showComparison(std::move(tuned));
            requestComparison();
            emit edited();
        },
        [this](const std::exception& error) {
            emit aimRefused(causeOf(error) +
                            qs(" The goal is still " +
                               goalPhrase(setup_.aim.goal, open_->data->wording) + "."));
        });
}

void Evaluation::dropImpossibleGoal() {
    try {
        checkAim(*results_->data, setup_.aim);
    } catch (const InputError& error) {
        setup_.aim.goal = {};
        emit aimChanged();
        emit activities_.problem(qs(error.what()) + " The goal is now the best F1.");
    }
}

} // namespace fraudlens

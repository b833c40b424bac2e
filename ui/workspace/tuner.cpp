#include "ui/workspace/tuner.h"

#include "core/base/error.h"
#include "core/thresholds/goal_words.h"
#include "core/workflow/uses.h"
#include "ui/common/text.h"

#include <algorithm>

namespace fraudlens {

Tuner::Tuner(Activities& activities, Evaluation& evaluation)
    : activities_(activities), evaluation_(evaluation), compareJob_(activities),
      aimJob_(activities) {
    // Folds can end faster than the window can draw them.
    redrawPause_.setSingleShot(true);
    redrawPause_.setInterval(200);
    connect(&redrawPause_, &QTimer::timeout, this, [this] {
        if (comparisonDue_) {
            requestComparison();
        }
    });
    connect(&evaluation, &Evaluation::restarted, this, &Tuner::restart);
    connect(&evaluation, &Evaluation::resultsChanged, this, &Tuner::requestComparison);
    connect(&evaluation, &Evaluation::entriesChanged, this, &Tuner::followEntries);
}

void Tuner::reset(const Setup& setup) {
    compareJob_.cancel();
    aimJob_.cancel();
    aim_ = setup.aim;
    rankBy_ = setup.rankBy;
    currentPractice_ = setup.currentPractice;
    report_ = setup.report;
    selected_ = setup.selected;
    selectedByUser_ = !selected_.empty();
    stated_ = setup.policy;
    statedOfOthers_.clear();
    comparisonDue_ = false;
    emit aimChanged();
    showComparison(nullptr);
}

Setup Tuner::setup() const {
    return {evaluation_.validation(),
            evaluation_.entries(),
            aim_,
            rankBy_,
            selected_,
            stated_,
            currentPractice_,
            report_};
}

void Tuner::restart() {
    statedOfOthers_.clear();
    stated_.reset();
    compareJob_.cancel();
    aimJob_.cancel();
    showComparison(nullptr);
    try {
        checkAim(*evaluation_.results()->data, aim_);
    } catch (const InputError& error) {
        aim_.goal = {};
        aim_.blockGoal.reset();
        emit aimChanged();
        emit activities_.problem(qs(error.what()) + " The goal is now the best F1.");
    }
}

void Tuner::followEntries() {
    if (!selected_.empty() &&
        std::ranges::count(tickedEntries(evaluation_.entries()), selected_, &Entry::id) == 0) {
        selected_.clear();
        selectedByUser_ = false;
        stated_.reset();
    }
    requestComparison();
}

void Tuner::requestComparison() {
    const std::optional<Results>& results = evaluation_.results();
    comparisonDue_ = results.has_value();
    if (!comparisonDue_ || compareJob_.busy() || redrawPause_.isActive()) {
        return;
    }
    comparisonDue_ = false;
    compareJob_.start(
        {},
        [data = results->data, plan = results->plan, models = evaluation_.tickedResults(),
         aim = aim_, earlier = comparison_](const BackgroundJob::Context& job) {
            return std::make_shared<const Comparison>(
                compare(data, plan, models, aim, earlier.get(), job.stop));
        },
        [this](std::shared_ptr<const Comparison> comparison) {
            showComparison(std::move(comparison));
            if (evaluation_.running() && chosen() != nullptr) {
                redrawPause_.start();
            } else if (comparisonDue_) {
                requestComparison();
            }
        });
}

void Tuner::showComparison(std::shared_ptr<const Comparison> comparison) {
    comparison_ = std::move(comparison);
    placings_ = comparison_ ? rank(*comparison_, rankBy_) : std::vector<Placing>();
    emit comparisonChanged();
    emit thresholdChanged();
}

const Standing* Tuner::chosen() const {
    const Standing* standing =
        comparison_ ? chosenStanding(*comparison_, placings_, selected_) : nullptr;
    return standing != nullptr && standing->hasCurve() ? standing : nullptr;
}

Policy Tuner::policy() const {
    return chosen()->tuning->policyAt(stated_);
}

void Tuner::select(const std::string& id) {
    selectedByUser_ = true;
    if (selected_ != id) {
        statedOfOthers_[std::exchange(selected_, id)] = stated_;
        stated_ = statedOfOthers_[id];
        showComparison(comparison_);
        emit edited();
    }
}

void Tuner::keepChosen() {
    selected_ = chosen()->id();
}

void Tuner::setRankBy(RankBy by) {
    rankBy_ = by;
    showComparison(comparison_);
    emit edited();
}

void Tuner::state(const Policy& wanted) {
    if (chosen()->tuning->policyAt(wanted) == policy()) {
        return;
    }
    // A threshold belongs to one model's scores.
    keepChosen();
    stated_ = wanted == chosen()->tuning->policyAt({}) ? std::nullopt : std::optional(wanted);
    emit thresholdChanged();
    emit edited();
}

void Tuner::setThreshold(double threshold) {
    if (chosen() != nullptr) {
        const double block = policy().blockThreshold;
        state({std::min(threshold, block), block});
    }
}

void Tuner::setBlockThreshold(double threshold) {
    if (chosen() != nullptr) {
        const double review = policy().threshold;
        state({review == noAlertsThreshold ? review : std::min(review, threshold), threshold});
    }
}

void Tuner::setRules(std::vector<PolicyRule> rules) {
    aimJob_.cancel();
    if (chosen() != nullptr) {
        keepChosen();
    }
    aim_.rules = std::move(rules);
    emit rulesChanged();
    requestComparison();
    emit edited();
}

void Tuner::setReportDetails(const ReportDetails& details) {
    if (std::exchange(report_, details) != details) {
        emit edited();
    }
}

void Tuner::setAim(const Aim& aim) {
    if (chosen() == nullptr) {
        return;
    }
    const bool goalIsNew = aim.goal != aim_.goal || aim.blockGoal != aim_.blockGoal;
    const bool ranksAnew = aim.goal != aim_.goal;
    aimJob_.start(
        "Tuning the threshold",
        [aim, goalIsNew, shown = comparison_,
         id = chosen()->id()](const BackgroundJob::Context& job) {
            checkAim(*shown->data, aim);
            auto tuned = std::make_shared<const Comparison>(
                compare(shown->data, shown->plan, shown->results(), aim, shown.get(), job.stop));
            if (goalIsNew && std::ranges::none_of(tuned->standings, [](const Standing& standing) {
                    return standing.tuning->choice.met;
                })) {
                throw InputError(
                    unmetSentence(*tuned->find(id)->tuning, shown->data->wording, aim));
            }
            return tuned;
        },
        [this, aim, ranksAnew](std::shared_ptr<const Comparison> tuned) {
            const bool blocksAnew = aim.blocking() != aim_.blocking();
            aim_ = aim;
            stated_.reset();
            statedOfOthers_.clear();
            if (ranksAnew) {
                rankBy_ = RankBy::Goal;
                selected_ = selectedByUser_ ? selected_ : "";
            } else if (blocksAnew && chosen() != nullptr) {
                keepChosen();
            }
            compareJob_.cancel();
            emit aimChanged();
            showComparison(std::move(tuned));
            requestComparison();
            emit edited();
        },
        [this, words = comparison_->data->wording](const std::exception& error) {
            emit aimRefused(causeOf(error) +
                            qs(" The goal is still " + aimPhrase(aim_, words) + "."));
        });
}

} // namespace fraudlens

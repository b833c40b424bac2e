#pragma once

#include "ui/workspace/evaluation.h"

#include <QTimer>
#include <map>

namespace fraudlens {

/// What the results mean under the user's goal: the comparison, the chosen model and its threshold.
class Tuner : public QObject {
    Q_OBJECT

public:
    Tuner(Activities& activities, Evaluation& evaluation);

    /// Drops all that belonged to the earlier file, and takes the goal and selection of `setup`.
    void reset(const Setup& setup);

    /// Every choice, the run's included.
    [[nodiscard]] Setup setup() const;
    void setCurrentPractice(const std::string& id) {
        currentPractice_ = id;
        emit edited();
    }
    [[nodiscard]] const Evaluation& evaluation() const { return evaluation_; }
    [[nodiscard]] const Aim& aim() const { return aim_; }
    [[nodiscard]] RankBy rankBy() const { return rankBy_; }
    /// Unset while the goal sets it.
    [[nodiscard]] const std::optional<Policy>& statedPolicy() const { return stated_; }

    /// Of the ticked entries that have results; null before the first run.
    [[nodiscard]] const std::shared_ptr<const Comparison>& comparison() const {
        return comparison_;
    }
    [[nodiscard]] std::span<const Placing> placings() const { return placings_; }
    /// The selected entry or else the best; null until it has a curve.
    [[nodiscard]] const Standing* chosen() const;
    [[nodiscard]] Policy policy() const;
    /// Whether there is a second threshold to set.
    [[nodiscard]] bool hasBlockThreshold() const {
        return (chosen() == nullptr || !chosen()->hasOwnPolicy()) &&
               (aim_.blocking() || (stated_ && stated_->blocksByScore()));
    }
    /// Whether the comparison shows all that has happened.
    [[nodiscard]] bool settled() const {
        return !evaluation_.running() && !comparisonDue_ && !compareJob_.busy();
    }

    void select(const std::string& id);
    /// Stops the choice from following the best, until a new goal ranks the models.
    void keepChosen();
    void setRankBy(RankBy by);
    /// It stops at the block threshold.
    void setThreshold(double threshold);
    /// It pushes the review threshold before it.
    void setBlockThreshold(double threshold);
    void setRules(std::vector<PolicyRule> rules);
    void setReportDetails(const ReportDetails& details);
    /// Moves the threshold to the goal, and a new goal ranks the models. One that no threshold
    /// reaches is refused and changes nothing.
    void setAim(const Aim& aim);

signals:
    void comparisonChanged();
    /// Also follows every change of the comparison.
    void thresholdChanged();
    void aimChanged();
    void rulesChanged();
    /// The aim would be better served by this entry too.
    void entryWanted(const fraudlens::Entry& entry);
    void aimRefused(const QString& cause);
    /// Something that a project would store has changed.
    void edited();

private:
    void state(const Policy& wanted);
    void restart();
    void followEntries();
    void requestComparison();
    void showComparison(std::shared_ptr<const Comparison> comparison);

    Activities& activities_;
    Evaluation& evaluation_;
    Aim aim_;
    RankBy rankBy_ = RankBy::AveragePrecision;
    std::string selected_;
    std::string currentPractice_;
    ReportDetails report_;
    bool selectedByUser_ = false;
    std::optional<Policy> stated_;
    std::map<std::string, std::optional<Policy>> statedOfOthers_; ///< Until they are chosen again.
    std::shared_ptr<const Comparison> comparison_;
    std::vector<Placing> placings_;
    bool comparisonDue_ = false;
    QTimer redrawPause_;
    BackgroundJob compareJob_;
    BackgroundJob aimJob_;
};

} // namespace fraudlens

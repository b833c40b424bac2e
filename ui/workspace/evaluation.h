#pragma once

#include "core/workflow/open_data.h"
#include "core/workflow/project_file.h"
#include "ui/workspace/background_job.h"

#include <QTimer>

#include <set>

namespace fraudlens {

/// The comparison: the user's choices, the run, and the results as they stream in.
class Evaluation : public QObject {
    Q_OBJECT

public:
    explicit Evaluation(Activities& activities);

    /// Starts afresh on another file, or on a project's choices and results.
    void reset(std::shared_ptr<const OpenData> open, Setup setup, std::optional<Results> results);
    /// The same file with other roles; the results stay, and may be out of date.
    void setData(std::shared_ptr<const OpenData> open);

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const std::optional<Results>& results() const { return results_; }
    /// For the present data and validation; null while it is being made or cannot be.
    [[nodiscard]] const SplitPlan* plan() const { return plan_.get(); }
    [[nodiscard]] const QString& planProblem() const { return planProblem_; }
    /// Of the ticked entries that have results; null before the first run.
    [[nodiscard]] const std::shared_ptr<const Comparison>& comparison() const {
        return comparison_;
    }
    [[nodiscard]] std::span<const Placing> placings() const { return placings_; }
    /// The selected entry or else the best; null until it has a curve.
    [[nodiscard]] const Standing* chosen() const;
    [[nodiscard]] double threshold() const;

    [[nodiscard]] bool running() const { return runJob_.busy() || runOncePlanned_; }
    [[nodiscard]] bool outOfDate() const;
    /// Whether a ticked entry lacks results for the present data and validation.
    [[nodiscard]] bool needsRun() const;
    /// Whether the comparison shows all that has happened.
    [[nodiscard]] bool settled() const {
        return !running() && !comparisonDue_ && !compareJob_.busy();
    }

    void run();
    void cancel();

    void setValidation(const Validation& validation);
    /// Once there are results, each of these runs only the entry that it ticks.
    void setTicked(std::size_t place, bool ticked);
    void addEntry(Entry entry);
    void replaceEntry(std::size_t place, Entry entry);
    void removeEntry(std::size_t place);

    void select(const std::string& id);
    /// Stops the choice from following the best.
    void keepChosen() { setup_.selected = chosen()->id(); }
    void setRankBy(RankBy by);
    void setThreshold(double threshold);
    /// Moves the threshold to the goal; one that cannot be met is refused and changes nothing.
    void setAim(const Aim& aim);

signals:
    void entriesChanged();
    void planChanged();
    void runningChanged();
    void comparisonChanged();
    /// Also follows every change of the comparison.
    void thresholdChanged();
    void aimChanged();
    void aimRefused(const QString& cause);
    /// Something that a project would store has changed.
    void edited();

private:
    void replan();
    void startRun(std::set<std::string> ids);
    void entriesEdited(const std::string& toRun);
    void store(const ModelResult& result);
    void dropImpossibleGoal();
    void requestComparison();
    void showComparison(std::shared_ptr<const Comparison> comparison);
    [[nodiscard]] const ModelResult* resultOf(const std::string& id) const;
    [[nodiscard]] std::vector<ModelResult> tickedResults() const;

    Activities& activities_;
    std::shared_ptr<const OpenData> open_;
    Setup setup_;
    std::shared_ptr<const SplitPlan> plan_;
    QString planProblem_;
    std::optional<Results> results_;
    std::shared_ptr<const Comparison> comparison_;
    std::vector<Placing> placings_;
    std::set<std::string> runningIds_;
    bool runOncePlanned_ = false;
    bool comparisonDue_ = false;
    QTimer redrawPause_;
    BackgroundJob planJob_;
    BackgroundJob runJob_;
    BackgroundJob compareJob_;
    BackgroundJob aimJob_;
};

} // namespace fraudlens

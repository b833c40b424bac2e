#pragma once

#include "core/workflow/open_data.h"
#include "core/workflow/project_file.h"
#include "ui/workspace/background_job.h"

#include <set>

namespace fraudlens {

/// The run: which models, how they are validated, and their results as they stream in.
class Evaluation : public QObject {
    Q_OBJECT

public:
    explicit Evaluation(Activities& activities);

    /// Starts afresh on another file, or on a project's choices and results.
    void reset(std::shared_ptr<const OpenData> open, const Setup& setup,
               std::optional<Results> results);
    /// The same file with other roles; the results stay, and may be out of date.
    void setData(std::shared_ptr<const OpenData> open);

    [[nodiscard]] const Validation& validation() const { return validation_; }
    [[nodiscard]] const std::vector<ListedEntry>& entries() const { return entries_; }
    [[nodiscard]] std::optional<std::size_t> placeOf(std::string_view id) const;
    [[nodiscard]] const std::optional<Results>& results() const { return results_; }
    [[nodiscard]] std::vector<ModelResult> tickedResults() const;
    /// For the present data and validation; null while it is being made or cannot be.
    [[nodiscard]] const SplitPlan* plan() const { return plan_.get(); }
    [[nodiscard]] const QString& planProblem() const { return planProblem_; }

    [[nodiscard]] bool running() const { return runJob_.busy() || runOncePlanned_; }
    [[nodiscard]] bool outOfDate() const;
    /// Whether an earlier release made the results in a way that this one would not.
    [[nodiscard]] bool superseded() const { return results_ && results_->superseded; }
    /// Whether a ticked entry lacks results for the present data and validation.
    [[nodiscard]] bool needsRun() const;

    /// Whether a ticked model has current results, but no AP on its own training rows.
    [[nodiscard]] bool canScoreTrainingRows() const;

    void run();
    void scoreTrainingRows();
    void cancel();
    void setValidation(const Validation& validation);
    /// Once there are results, each of these runs only the entry that it ticks.
    void setTicked(std::size_t place, bool ticked);
    void addEntry(Entry entry);
    void replaceEntry(std::size_t place, Entry entry);
    /// Ticks the entry with history and without, and runs what is lacking.
    void compareWithTwin(Entry entry);
    /// The same with found features and without.
    void compareFinding(const Entry& entry);
    void removeEntry(std::size_t place);
    /// Keeps the entry that stands for a policy's rules with no model in step with them.
    void followRules(std::span<const PolicyRule> rules);

signals:
    void entriesChanged();
    void planChanged();
    void runningChanged();
    /// The earlier results are gone, and a new run begins.
    void restarted();
    void resultsChanged();
    /// Something that a project would store has changed.
    void edited();

private:
    void replan();
    void startRun(std::set<std::string> ids);
    void entriesEdited(const std::string& toRun);
    void store(const ModelResult& result);
    [[nodiscard]] const ModelResult* resultOf(const std::string& id) const;

    Activities& activities_;
    std::shared_ptr<const OpenData> open_;
    Validation validation_;
    std::vector<ListedEntry> entries_;
    std::shared_ptr<const SplitPlan> plan_;
    QString planProblem_;
    std::optional<Results> results_;
    std::set<std::string> runningIds_;
    bool runOncePlanned_ = false;
    BackgroundJob planJob_;
    BackgroundJob runJob_;
    BackgroundJob trainingJob_;
};

} // namespace fraudlens

#pragma once

#include "core/workflow/retrain.h"
#include "ui/workspace/background_job.h"
#include "ui/workspace/write_queue.h"

#include <QTimer>

#include <atomic>
#include <deque>
#include <map>
#include <set>

namespace fraudlens {

using SettleFile = std::function<void(const ReadOptions&)>;

/// The open case book. Each use of it waits its turn off the window's thread, as another program
/// may be writing to it.
class Desk : public QObject {
    Q_OBJECT

public:
    Desk(Activities& activities, WriteQueue& writes);
    /// Stores the notes that still wait.
    ~Desk() override;

    /// Empty until one is open.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const BookSummary& summary() const { return summary_; }
    [[nodiscard]] const std::vector<Case>& cases() const { return summary_.cases; }
    [[nodiscard]] bool canUndo() const { return !undoable_.empty(); }

    /// Whether a case has no verdict, not even one on its way to the disk.
    [[nodiscard]] bool isOpen(std::size_t place) const;

    /// A project's book opens quietly: it must exist, and the page stays. What is new in its inbox
    /// is added at once. A book without a model takes `model`, if that is given.
    void open(const std::filesystem::path& path, bool quietly = false,
              const std::shared_ptr<const TrainedModel>& model = {});
    void close();

    /// Shows what scoring, or another window, has added.
    void reload();

    void add(const Delivery& delivery);
    void collectInbox();
    void setInbox(const std::filesystem::path& folder);
    void withdraw(std::int64_t file);
    void switchToSaved(const std::filesystem::path& model);
    void switchToRetrained(const std::shared_ptr<const TrainedModel>& model);
    void switchBack();

    void readDetails(std::size_t place, const std::string& entity = {});

    /// The cases show it once it is on disk.
    void setVerdicts(std::span<const std::size_t> places, CaseVerdict verdict);
    /// Returns the id of a case whose verdict it takes back.
    std::optional<std::int64_t> undo();
    void setNote(std::int64_t id, const std::string& note);

    void monitor();
    void readMissed(const DeskWeek& week);
    void retrain();

    void exportVerdicts(const std::filesystem::path& path);

signals:
    void opened(bool quietly);
    void closing();
    void casesChanged();
    void verdictsChanged();
    void detailsRead(std::int64_t id, const fraudlens::CaseDetails& details);
    void monitored(const fraudlens::Monitoring& monitoring);
    void missedRead(const QString& week, const fraudlens::Grid& missed);
    void retrained(const fraudlens::Retraining& retraining);

    /// `settle` adds the files again with the answer.
    void ambiguous(const fraudlens::Ambiguity& ambiguity, const fraudlens::SettleFile& settle);

private:
    using Finish = std::function<void()>;
    /// Runs on the worker, and what it returns on this thread, unless another book is open by then.
    using Work = std::function<Finish(CaseBook&, const std::stop_token&)>;
    struct Task {
        QString title;
        std::function<Finish(const std::stop_token&)> work;
        /// Returns whether it has dealt with the error.
        std::function<bool(const std::exception&)> failed;
    };
    struct Change {
        std::vector<CaseBook::Ruling> rulings;
        std::vector<CaseBook::Judgement> before; ///< Only the worker knows them.
    };

    void enqueue(const QString& title, Work work, decltype(Task::failed) failed = {});
    void startNext();
    void show(BookSummary summary);

    /// Says what has changed, unless that is nothing and `quietly`.
    void change(const QString& title,
                std::function<BookChanges(CaseBook&, const std::stop_token&)> apply,
                bool quietly = false, decltype(Task::failed) failed = {});

    /// `rulings` runs on the worker.
    void judge(std::vector<std::int64_t> ids,
               std::function<std::vector<CaseBook::Ruling>()> rulings,
               const std::shared_ptr<Change>& change);

    Activities& activities_;
    WriteQueue& writes_;
    std::filesystem::path path_;
    std::shared_ptr<CaseBook> book_;
    BookSummary summary_;
    std::vector<std::shared_ptr<Change>> undoable_;
    std::deque<Task> waiting_;
    std::multiset<std::int64_t> beingJudged_;
    std::map<std::pair<std::shared_ptr<CaseBook>, std::int64_t>, std::string> unstoredNotes_;
    std::shared_ptr<std::atomic<std::uint64_t>> detailsAsked_ =
        std::make_shared<std::atomic<std::uint64_t>>();
    QTimer patience_;
    BackgroundJob retrainJob_;
    std::unique_ptr<BackgroundJob> job_;
};

} // namespace fraudlens

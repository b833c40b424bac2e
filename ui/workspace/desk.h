#pragma once

#include "core/review/case_book.h"
#include "ui/workspace/background_job.h"
#include "ui/workspace/write_queue.h"

#include <QTimer>
#include <deque>
#include <map>
#include <set>

namespace fraudlens {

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
    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
    [[nodiscard]] std::string sentence() const { return reviewSentence(cases_, promised_); }
    [[nodiscard]] bool canUndo() const { return !undoable_.empty(); }

    /// Whether a case has no verdict, not even one on its way to the disk.
    [[nodiscard]] bool isOpen(std::size_t place) const;

    /// A project's book opens quietly: it must exist, and the page stays.
    void open(const std::filesystem::path& path, bool quietly = false);
    /// Shows what scoring, or another window, has added.
    void reload();
    void readTimeline(std::size_t place);
    /// The case shows it once it is on disk.
    void setVerdict(std::size_t place, CaseVerdict verdict);
    /// Returns the place of the case whose verdict it takes back.
    std::optional<std::size_t> undo();
    void setNote(std::int64_t id, const std::string& note);
    void exportVerdicts(const std::filesystem::path& path);

signals:
    void opened(bool quietly);
    void casesChanged();
    void timelineRead(std::int64_t id, const fraudlens::CardTimeline& timeline);
    void caseChanged(std::size_t place);

private:
    struct Change {
        std::int64_t id = 0;
        std::optional<CaseVerdict> before; ///< Only the worker knows it, once the change is stored.
        CaseVerdict after = CaseVerdict::Open;
    };
    using Finish = std::function<void()>;

    struct Task {
        /// Runs on the worker, and what it returns on this thread.
        std::function<Finish()> work;
        Finish failed;
    };

    void enqueue(std::function<Finish()> work, Finish failed = {});
    void startNext();
    [[nodiscard]] Finish readCases(CaseBook& book);
    /// `store` gives the verdict that then stands, if it changed any.
    void changeVerdict(std::int64_t id, std::function<std::optional<CaseVerdict>(CaseBook&)> store);

    Activities& activities_;
    WriteQueue& writes_;
    std::filesystem::path path_;
    std::shared_ptr<CaseBook> book_;
    std::vector<Case> cases_;
    std::optional<double> promised_;
    std::vector<std::shared_ptr<Change>> undoable_;
    std::deque<Task> waiting_;
    std::multiset<std::int64_t> beingJudged_;
    std::map<std::pair<std::shared_ptr<CaseBook>, std::int64_t>, std::string> unstoredNotes_;
    QTimer patience_;
    std::unique_ptr<BackgroundJob> job_;
};

} // namespace fraudlens

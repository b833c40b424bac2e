#pragma once

#include "core/review/case_book.h"
#include "ui/workspace/background_job.h"

#include <QTimer>
#include <deque>

namespace fraudlens {

/// The open case book. Each use of it waits its turn off the window's thread, as another program
/// may be writing to it.
class Desk : public QObject {
    Q_OBJECT

public:
    explicit Desk(Activities& activities);

    /// Empty until one is open.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
    [[nodiscard]] std::string sentence() const { return reviewSentence(cases_, promised_); }
    [[nodiscard]] bool canUndo() const { return !undoable_.empty(); }

    void open(const std::filesystem::path& path);
    /// Shows what scoring, or another window, has added.
    void reload();
    void readTimeline(std::size_t place);
    /// Both do nothing until the verdict before is on disk.
    void setVerdict(std::size_t place, CaseVerdict verdict);
    void undo();
    void setNote(std::int64_t id, const std::string& note);
    void exportVerdicts(const std::filesystem::path& path);

signals:
    void opened();
    void casesChanged();
    void timelineRead(const fraudlens::CardTimeline& timeline);
    /// The case's verdict is on disk.
    void judged(std::size_t place, bool undone);

private:
    struct Change {
        std::int64_t id = 0;
        CaseVerdict before = CaseVerdict::Open;
        CaseVerdict after = CaseVerdict::Open;
    };
    using Finish = std::function<void()>;

    /// `task` runs on the worker, and what it returns on this thread.
    void enqueue(std::function<Finish()> task);
    void startNext();
    [[nodiscard]] Finish readCases(CaseBook& book);
    void showVerdict(std::int64_t id, CaseVerdict verdict, bool undone);

    Activities& activities_;
    std::filesystem::path path_;
    std::shared_ptr<CaseBook> book_;
    std::vector<Case> cases_;
    std::optional<double> promised_;
    std::vector<Change> undoable_;
    std::deque<std::function<Finish()>> waiting_;
    bool judging_ = false;
    QTimer patience_;
    BackgroundJob job_;
};

} // namespace fraudlens

#pragma once

#include "core/review/case_book.h"
#include "ui/workspace/background_job.h"

namespace fraudlens {

/// The open case book. Its changes are small and go to disk at once, on the window's thread.
class Desk : public QObject {
    Q_OBJECT

public:
    explicit Desk(Activities& activities) : activities_(activities) {}

    /// Empty until one is open.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
    [[nodiscard]] std::string sentence() const { return reviewSentence(cases_, promised_); }
    [[nodiscard]] bool canUndo() const { return !undoable_.empty(); }

    void open(const std::filesystem::path& path);
    /// Shows what scoring, or another window, has added.
    void reload();
    [[nodiscard]] CardTimeline timeline(std::size_t place);
    /// Whether it was stored.
    bool setVerdict(std::size_t place, CaseVerdict verdict);
    void setNote(std::int64_t id, const std::string& note);
    /// Returns the place of the case whose verdict it took back.
    std::optional<std::size_t> undo();
    void exportVerdicts(const std::filesystem::path& path);

signals:
    void opened();
    void casesChanged();
    void caseChanged(std::size_t place);

private:
    struct Change {
        std::int64_t id = 0;
        CaseVerdict before = CaseVerdict::Open;
        CaseVerdict after = CaseVerdict::Open;
    };

    bool attempt(const std::function<void()>& work);

    Activities& activities_;
    std::filesystem::path path_;
    std::unique_ptr<CaseBook> book_;
    std::vector<Case> cases_;
    std::optional<double> promised_;
    std::vector<Change> undoable_;
};

} // namespace fraudlens

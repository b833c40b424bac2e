#pragma once

#include "core/base/progress.h"

#include <QElapsedTimer>
#include <QObject>

#include <QThread>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

namespace fraudlens {

class BackgroundJob;

/// What the window is busy with, and what it has to tell the user.
class Activities : public QObject {
    Q_OBJECT

public:
    /// The titled job that began last, or null.
    [[nodiscard]] BackgroundJob* current() const;
    [[nodiscard]] bool writing() const;
    [[nodiscard]] bool idle() const { return busy_.empty(); }

signals:
    void changed();
    void problem(const QString& text);
    void notice(const QString& text);

private:
    friend class BackgroundJob;
    std::vector<BackgroundJob*> busy_;
};

/// Runs one piece of work at a time off the window's thread, and is the only place where threads
/// meet Qt. Each start is numbered, and whatever an earlier one still sends is dropped.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// The work's way back to the window.
    struct Context {
        std::stop_token stop;
        std::function<void(std::function<void()>)> post;
        Progress progress;
    };
    using Failure = std::function<void(const std::exception&)>;

    enum class Kind { Computes, Writes };

    explicit BackgroundJob(Activities& activities, Kind kind = Kind::Computes);
    ~BackgroundJob() override;

    /// Cancels any earlier work. `work(context)` runs on a worker, so it may capture only values;
    /// `done` receives its result on this thread. A title shows in the status bar. Without
    /// `failed`, an error becomes a problem.
    template <class Work, class Done>
    void start(const QString& title, Work work, Done done, Failure failed = {}) {
        launch(
            title,
            [work = std::move(work), done = std::move(done)](const Context& context) -> Finish {
                return [done, result = work(context)]() mutable { done(std::move(result)); };
            },
            std::move(failed));
    }

    /// Returns at once.
    void cancel();

    void setProgress(double done, const QString& detail = {});

    [[nodiscard]] bool busy() const { return busy_; }
    [[nodiscard]] bool writing() const { return busy_ && kind_ == Kind::Writes; }
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] const QString& detail() const { return detail_; }
    [[nodiscard]] std::optional<double> progress() const { return progress_; }

signals:
    void busyChanged();
    /// From the worker, to wake this thread.
    void posted(QPrivateSignal);

private:
    using Finish = std::function<void()>;

    void launch(const QString& title, std::function<Finish(const Context&)> work, Failure failed);
    void serve(const std::stop_token& quit);
    void deliver();
    void setBusy(bool busy);

    Activities& activities_;
    Kind kind_;
    std::uint64_t number_ = 0;
    bool busy_ = false;
    QString title_;
    QString detail_;
    std::optional<double> progress_;
    QElapsedTimer clock_;
    std::stop_source stop_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::function<void()> waiting_;
    /// Messages pass under our own lock, since the thread sanitizer cannot see into Qt's queue.
    std::deque<std::pair<std::uint64_t, std::function<void()>>> mail_;
    std::stop_source quit_;
    /// Qt lays text out only on threads of its own.
    std::unique_ptr<QThread> worker_;
};

} // namespace fraudlens

#include "ui/workspace/background_job.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/posix/machine.h"
#include "ui/common/text.h"

#include <algorithm>
#include <utility>

namespace fraudlens {

BackgroundJob* Activities::current() const {
    const auto found = std::find_if(busy_.rbegin(), busy_.rend(), [](const BackgroundJob* job) {
        return !job->title().isEmpty();
    });
    return found == busy_.rend() ? nullptr : *found;
}

bool Activities::writing() const {
    return std::ranges::any_of(busy_, &BackgroundJob::writing);
}

BackgroundJob::BackgroundJob(Activities& activities, Kind kind)
    : activities_(activities), kind_(kind) {
    connect(this, &BackgroundJob::posted, this, &BackgroundJob::deliver, Qt::QueuedConnection);
}

BackgroundJob::~BackgroundJob() {
    stop_.request_stop();
    quit_.request_stop();
    if (worker_) {
        worker_->wait();
    }
    std::erase(activities_.busy_, this);
}

void BackgroundJob::launch(const QString& title, std::function<Finish(const Context&)> work,
                           Failure failed) {
    std::exchange(stop_, {}).request_stop();
    Context context{.stop = stop_.get_token()};
    context.post = [this, number = ++number_](std::function<void()> message) {
        {
            const std::scoped_lock lock(mutex_);
            mail_.emplace_back(number, std::move(message));
        }
        emit posted({});
    };
    context.progress = [this, post = context.post](double done) {
        post([this, done] { setProgress(done); });
    };
    if (!failed) {
        failed = [this](const std::exception& error) { emit activities_.problem(causeOf(error)); };
    }
    auto task = [this, context, isLong = !title.isEmpty(), work = std::move(work),
                 failed = std::move(failed)] {
        Finish finish;
        try {
            throwIfStopped(context.stop);
            withThreads(0, [&] { finish = work(context); });
        } catch (const std::exception&) {
            finish = [failed, caught = std::current_exception()] {
                try {
                    std::rethrow_exception(caught);
                } catch (const std::exception& error) {
                    failed(error);
                }
            };
        }
        context.post([this, finish = std::move(finish)] {
            const std::uint64_t number = ++number_;
            busy_ = false;
            finish();
            // Announced last, so that listeners see the result; unless that started more work.
            if (number == number_) {
                setBusy(false);
            }
        });
        // Each job has its own thread, so what the long ones have freed would add up.
        if (isLong) {
            releaseFreedMemory();
        }
    };
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(task);
    }
    if (!worker_) {
        worker_.reset(QThread::create([this] { serve(quit_.get_token()); }));
        worker_->start();
    }
    wake_.notify_one();
    title_ = title;
    detail_.clear();
    progress_.reset();
    clock_.start();
    setBusy(true);
}

void BackgroundJob::serve(const std::stop_token& quit) {
    while (!quit.stop_requested()) {
        std::function<void()> task;
        {
            std::unique_lock lock(mutex_);
            if (!wake_.wait(lock, quit, [this] { return waiting_ != nullptr; })) {
                return;
            }
            task = std::exchange(waiting_, nullptr);
        }
        task();
    }
}

void BackgroundJob::deliver() {
    std::unique_lock lock(mutex_);
    const auto [number, message] = std::move(mail_.front());
    mail_.pop_front();
    lock.unlock();
    if (number == number_) {
        message();
    }
}

void BackgroundJob::cancel() {
    stop_.request_stop();
    ++number_;
    setBusy(false);
}

void BackgroundJob::setProgress(double done, const QString& detail) {
    progress_ = done;
    detail_ = detail;
    if (const double seconds = clock_.elapsed() / 1000.0;
        detail.isEmpty() && seconds > 1 && done > 0.02) {
        detail_ = qs(formatTimeLeft(seconds * (1 - done) / done));
    }
    emit activities_.changed();
}

void BackgroundJob::setBusy(bool busy) {
    busy_ = busy;
    const bool wasBusy = std::erase(activities_.busy_, this) > 0;
    if (busy) {
        activities_.busy_.push_back(this);
    }
    emit activities_.changed();
    if (busy != wasBusy) {
        emit busyChanged();
    }
}

} // namespace fraudlens

#include "ui/workspace/write_queue.h"

#include "core/base/error.h"
#include "ui/common/text.h"

#include <utility>

namespace fraudlens {

WriteQueue::WriteQueue(Activities& activities, std::function<OpenFiles()> openFiles)
    : activities_(activities), openFiles_(std::move(openFiles)),
      job_(activities, BackgroundJob::Kind::Writes) {
    // However a write ends: done, failed or cancelled.
    connect(&job_, &BackgroundJob::busyChanged, this, &WriteQueue::startNext);
}

void WriteQueue::add(const std::filesystem::path& path, Step step, Kind kind) {
    if (busy()) {
        emit activities_.notice(qs(path.filename().string() + " will be written after " +
                                   current_.path.filename().string() + "."));
    } else {
        failures_.clear();
    }
    guard(waiting_.emplace_back(Write{{path}, kind, std::move(step)}));
    startNext();
}

void WriteQueue::guard(Write& write) const {
    const OpenFiles open = openFiles_();
    std::vector<std::filesystem::path>& inputs = write.destination.inputs;
    inputs.insert(inputs.end(), open.inputs.begin(), open.inputs.end());
    if (write.kind != Kind::Project) {
        inputs.push_back(open.project);
    }
    if (write.kind != Kind::Model) {
        inputs.push_back(open.model);
    }
}

void WriteQueue::startNext() {
    if (job_.busy() || waiting_.empty()) {
        return;
    }
    Write write = std::move(waiting_.front());
    waiting_.pop_front();
    // Again, as other files may have been opened while it waited.
    guard(write);
    current_ = write.destination;
    continueWith([step = std::move(write.step)](const Destination& destination, const auto& job) {
        checkWritable(destination);
        return step(destination, job);
    });
}

void WriteQueue::continueWith(Step step) {
    job_.start(
        qs("Writing " + current_.path.filename().string()),
        [step = std::move(step), destination = current_](const BackgroundJob::Context& job) {
            return step(destination, job);
        },
        [](const Finish& finish) { finish(); },
        [this](const std::exception& error) {
            failures_.push_back(causeOf(error));
            emit activities_.problem(failures_.join(' '));
        });
}

WriteQueue::Finish WriteQueue::saved(const Destination& destination, const std::string& remark) {
    return [this, text = qs("Saved " + destination.path.string() + ". " + remark).trimmed()] {
        if (failures_.empty()) {
            emit activities_.notice(text);
        } else {
            emit activities_.problem(failures_.join(' ') + " " + text);
        }
    };
}

} // namespace fraudlens

#include "ui/workspace/desk.h"

#include "core/base/error.h"
#include "ui/common/text.h"

namespace fraudlens {

Desk::Desk(Activities& activities)
    : activities_(activities), job_(activities, BackgroundJob::Kind::Writes) {
    patience_.setSingleShot(true);
    patience_.setInterval(1000);
    connect(&patience_, &QTimer::timeout, this, [this] {
        if (judging_) {
            emit activities_.notice("The case book is busy. Your verdict waits for it.");
        }
    });
}

void Desk::enqueue(std::function<Finish()> task) {
    waiting_.push_back(std::move(task));
    startNext();
}

void Desk::startNext() {
    if (job_.busy() || waiting_.empty()) {
        return;
    }
    auto task = std::move(waiting_.front());
    waiting_.pop_front();
    job_.start(
        {}, [task = std::move(task)](const BackgroundJob::Context&) { return task(); },
        [this](const Finish& finish) {
            finish();
            startNext();
        },
        [this](const std::exception& error) {
            judging_ = false;
            emit activities_.problem(causeOf(error));
            startNext();
        });
}

Desk::Finish Desk::readCases(CaseBook& book) {
    return [this, cases = book.cases(), promised = book.promisedPrecision()]() mutable {
        cases_ = std::move(cases);
        promised_ = promised;
        emit casesChanged();
    };
}

void Desk::open(const std::filesystem::path& path) {
    enqueue([this, path] {
        const auto book = std::make_shared<CaseBook>(path, CaseBook::IfAbsent::Create);
        return [this, path, book, showCases = readCases(*book)] {
            book_ = book;
            path_ = path;
            undoable_.clear();
            showCases();
            emit opened();
        };
    });
}

void Desk::reload() {
    if (book_) {
        enqueue([this, book = book_] {
            return [this, book, showCases = readCases(*book)] {
                book == book_ ? showCases() : void();
            };
        });
    }
}

void Desk::readTimeline(std::size_t place) {
    enqueue([this, book = book_, one = cases_.at(place)] {
        return [this, timeline = book->timeline(one)] { emit timelineRead(timeline); };
    });
}

void Desk::showVerdict(std::int64_t id, CaseVerdict verdict, bool undone) {
    if (const auto one = std::ranges::find(cases_, id, &Case::id); one != cases_.end()) {
        one->verdict = verdict;
        emit judged(static_cast<std::size_t>(one - cases_.begin()), undone);
    }
}

void Desk::setVerdict(std::size_t place, CaseVerdict verdict) {
    if (std::exchange(judging_, true)) {
        return;
    }
    patience_.start();
    enqueue([this, book = book_, id = cases_.at(place).id, verdict] {
        return [this, book, change = Change{id, book->setVerdict(id, verdict), verdict}] {
            judging_ = false;
            if (book == book_) {
                undoable_.push_back(change);
                showVerdict(change.id, change.after, false);
            }
        };
    });
}

void Desk::undo() {
    if (undoable_.empty() || std::exchange(judging_, true)) {
        return;
    }
    patience_.start();
    enqueue([this, book = book_, change = undoable_.back()] {
        // What another window has decided since then stays.
        const CaseVerdict stood = book->setVerdict(change.id, change.before, change.after);
        return [this, book, change, stood] {
            judging_ = false;
            if (book == book_) {
                undoable_.pop_back();
                showVerdict(change.id, stood == change.after ? change.before : stood, true);
            }
        };
    });
}

void Desk::setNote(std::int64_t id, const std::string& note) {
    if (const auto one = std::ranges::find(cases_, id, &Case::id);
        one != cases_.end() && std::exchange(one->note, note) != note) {
        enqueue([book = book_, id, note] {
            book->setNote(id, note);
            return [] {};
        });
    }
}

void Desk::exportVerdicts(const std::filesystem::path& path) {
    enqueue([this, book = book_, path] {
        book->writeVerdicts({path});
        return [this, path] { emit activities_.notice(qs("Saved " + path.string() + ".")); };
    });
}

} // namespace fraudlens

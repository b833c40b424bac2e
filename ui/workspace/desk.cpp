#include "ui/workspace/desk.h"

#include "core/base/error.h"
#include "ui/common/text.h"

namespace fraudlens {

Desk::Desk(Activities& activities, WriteQueue& writes)
    : activities_(activities), writes_(writes),
      job_(std::make_unique<BackgroundJob>(activities, BackgroundJob::Kind::Writes)) {
    patience_.setSingleShot(true);
    patience_.setInterval(1000);
    connect(&patience_, &QTimer::timeout, this, [this] {
        if (!beingJudged_.empty()) {
            emit activities_.notice(
                "The case book is busy. Your verdicts show once they are stored.");
        }
    });
}

Desk::~Desk() {
    job_.reset();
    try {
        for (const auto& [place, note] : unstoredNotes_) {
            place.first->setNote(place.second, note);
        }
    } catch (const std::exception& error) {
        qWarning("%s", error.what());
    }
}

void Desk::enqueue(std::function<Finish()> work, Finish failed) {
    waiting_.push_back({std::move(work), std::move(failed)});
    startNext();
}

void Desk::startNext() {
    if (job_->busy() || waiting_.empty()) {
        return;
    }
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    job_->start(
        {}, [work = std::move(task.work)](const BackgroundJob::Context&) { return work(); },
        [this](const Finish& finish) {
            finish();
            startNext();
        },
        [this, failed = std::move(task.failed)](const std::exception& error) {
            if (failed) {
                failed();
            }
            emit activities_.problem(causeOf(error));
            startNext();
        });
}

Desk::Finish Desk::readCases(CaseBook& book) {
    return [this, cases = book.cases(), promised = book.promisedPrecision()] {
        cases_ = cases;
        promised_ = promised;
        for (Case& one : cases_) {
            if (const auto newer = unstoredNotes_.find({book_, one.id});
                newer != unstoredNotes_.end()) {
                one.note = newer->second;
            }
        }
        emit casesChanged();
    };
}

bool Desk::isOpen(std::size_t place) const {
    return cases_.at(place).verdict == CaseVerdict::Open &&
           !beingJudged_.contains(cases_[place].id);
}

void Desk::open(const std::filesystem::path& path, bool quietly) {
    enqueue([this, path, quietly] {
        const auto book = std::make_shared<CaseBook>(path, quietly ? CaseBook::IfAbsent::Refuse
                                                                   : CaseBook::IfAbsent::Create);
        return [this, path, quietly, book, showCases = readCases(*book)] {
            book_ = book;
            path_ = path;
            undoable_.clear();
            showCases();
            emit opened(quietly);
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
        return [this, id = one.id, timeline = book->timeline(one)] {
            emit timelineRead(id, timeline);
        };
    });
}

void Desk::changeVerdict(std::int64_t id,
                         std::function<std::optional<CaseVerdict>(CaseBook&)> store) {
    beingJudged_.insert(id);
    patience_.start();
    const auto ended = [this, id] { beingJudged_.extract(id); };
    enqueue(
        [this, book = book_, id, ended, store = std::move(store)] {
            return [this, book, id, ended, verdict = store(*book)] {
                ended();
                const auto one = std::ranges::find(cases_, id, &Case::id);
                if (verdict && book == book_ && one != cases_.end()) {
                    one->verdict = *verdict;
                    emit caseChanged(static_cast<std::size_t>(one - cases_.begin()));
                }
            };
        },
        ended);
}

void Desk::setVerdict(std::size_t place, CaseVerdict verdict) {
    const auto change =
        std::make_shared<Change>(Change{.id = cases_.at(place).id, .after = verdict});
    undoable_.push_back(change);
    changeVerdict(change->id, [change](CaseBook& book) {
        change->before = book.setVerdict(change->id, change->after);
        return change->after;
    });
}

std::optional<std::size_t> Desk::undo() {
    if (undoable_.empty()) {
        return std::nullopt;
    }
    const std::shared_ptr<Change> change = undoable_.back();
    undoable_.pop_back();
    changeVerdict(change->id, [change](CaseBook& book) -> std::optional<CaseVerdict> {
        if (!change->before) {
            return std::nullopt;
        }
        // What another window has decided since then stays.
        const CaseVerdict stood = book.setVerdict(change->id, *change->before, change->after);
        return stood == change->after ? change->before : stood;
    });
    const auto one = std::ranges::find(cases_, change->id, &Case::id);
    return one == cases_.end() ? std::nullopt : std::optional<std::size_t>(one - cases_.begin());
}

void Desk::setNote(std::int64_t id, const std::string& note) {
    const auto one = std::ranges::find(cases_, id, &Case::id);
    if (one == cases_.end()) {
        return;
    }
    const std::pair place(book_, id);
    one->note = unstoredNotes_[place] = note;
    enqueue([this, place, note] {
        place.first->setNote(place.second, note);
        return [this, place, note] {
            if (const auto kept = unstoredNotes_.find(place);
                kept != unstoredNotes_.end() && kept->second == note) {
                unstoredNotes_.erase(kept);
            }
        };
    });
}

void Desk::exportVerdicts(const std::filesystem::path& path) {
    const auto write = [&writes = writes_, book = path_](const Destination& target, const auto&) {
        // A connection of its own, as the desk's belongs to another thread.
        CaseBook(book, CaseBook::IfAbsent::Refuse).writeVerdicts(target);
        return writes.saved(target);
    };
    // After the verdicts that are on their way to the book.
    enqueue([this, path, write] { return [this, path, write] { writes_.add(path, write); }; });
}

} // namespace fraudlens

#include "ui/workspace/desk.h"

#include "core/base/error.h"
#include "core/present/book_words.h"
#include "core/scoring/model_file.h"
#include "ui/common/text.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace fraudlens {

Desk::Desk(Activities& activities, WriteQueue& writes)
    : activities_(activities), writes_(writes), retrainJob_(activities),
      job_(std::make_unique<BackgroundJob>(activities, BackgroundJob::Kind::Writes)) {
    patience_.setSingleShot(true);
    patience_.setInterval(1000);
    connect(&patience_, &QTimer::timeout, this, [this] {
        if (!beingJudged_.empty()) {
            emit activities_.notice(
                "The case book is busy. Your verdicts show once they are stored.");
        }
    });
    // A task that the user cancels calls nothing back.
    connect(job_.get(), &BackgroundJob::busyChanged, this, &Desk::startNext, Qt::QueuedConnection);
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

void Desk::enqueue(const QString& title, Work work, decltype(Task::failed) failed) {
    if (!book_) {
        return;
    }
    waiting_.push_back(
        {title,
         [this, book = book_, work = std::move(work)](const std::stop_token& stop) -> Finish {
             return [this, book, finish = work(*book, stop)] { book == book_ ? finish() : void(); };
         },
         std::move(failed)});
    startNext();
}

void Desk::startNext() {
    if (job_->busy() || waiting_.empty()) {
        return;
    }
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    job_->start(
        task.title,
        [work = std::move(task.work)](const BackgroundJob::Context& job) { return work(job.stop); },
        [this](const Finish& finish) {
            finish();
            startNext();
        },
        [this, failed = std::move(task.failed)](const std::exception& error) {
            if (!failed || !failed(error)) {
                emit activities_.problem(causeOf(error));
            }
            startNext();
        });
}

void Desk::show(BookSummary summary) {
    summary_ = std::move(summary);
    for (Case& one : summary_.cases) {
        if (const auto newer = unstoredNotes_.find({book_, one.id});
            newer != unstoredNotes_.end()) {
            one.note = newer->second;
        }
    }
    emit casesChanged();
}

bool Desk::isOpen(std::size_t place) const {
    return cases().at(place).state() == CaseState::Open &&
           !beingJudged_.contains(cases()[place].id);
}

void Desk::open(const std::filesystem::path& path, bool quietly,
                const std::shared_ptr<const TrainedModel>& model) {
    const auto work = [this, path, quietly, model](const std::stop_token& stop) -> Finish {
        const auto book = std::make_shared<CaseBook>(path, quietly ? CaseBook::IfAbsent::Refuse
                                                                   : CaseBook::IfAbsent::Create);
        BookSummary summary = book->summary();
        if (model && !summary.model) {
            book->add({.model = model.get()}, stop);
            summary = book->summary();
        }
        return [this, path, quietly, book, summary] {
            close();
            book_ = book;
            path_ = path;
            show(summary);
            emit opened(quietly);
            if (!summary.inbox.empty()) {
                change(
                    "Looking in the inbox",
                    [](CaseBook& own, const auto& token) { return own.collectInbox({}, token); },
                    true);
            }
        };
    };
    waiting_.push_back({"Opening the case book", work});
    startNext();
}

void Desk::close() {
    if (!book_) {
        return;
    }
    // A note that is being typed is stored first.
    emit closing();
    retrainJob_.cancel();
    book_.reset();
    path_.clear();
    undoable_.clear();
    beingJudged_.clear();
    show({});
}

void Desk::reload() {
    enqueue({}, [this](CaseBook& book, const auto&) {
        return [this, summary = book.summary()] { show(summary); };
    });
}

void Desk::change(const QString& title,
                  std::function<BookChanges(CaseBook&, const std::stop_token&)> apply, bool quietly,
                  decltype(Task::failed) failed) {
    const auto work = [this, apply = std::move(apply), quietly](CaseBook& book,
                                                                const std::stop_token& stop) {
        const BookChanges changes = apply(book, stop);
        return [this, changes, quietly, summary = book.summary()] {
            show(summary);
            const QString said = qs(fmt::format("{}", fmt::join(changeSentences(changes), " ")));
            if (std::ranges::count(changes.files, FileOutcome::Kind::Refused, &FileOutcome::kind) >
                0) {
                emit activities_.problem(said);
            } else if (!quietly || !changes.files.empty()) {
                emit activities_.notice(said);
            }
        };
    };
    enqueue(title, work, std::move(failed));
}

void Desk::add(const Delivery& delivery) {
    change(
        "Adding to the case book",
        [delivery](CaseBook& book, const auto& stop) { return book.add(delivery, stop); }, false,
        [this, delivery](const std::exception& error) {
            const auto* unclear = dynamic_cast<const AmbiguousFile*>(&error);
            if (unclear != nullptr) {
                emit ambiguous(unclear->ambiguity(), [this, delivery](const ReadOptions& options) {
                    Delivery settled = delivery;
                    settled.read = options;
                    add(settled);
                });
            }
            return unclear != nullptr;
        });
}

void Desk::collectInbox() {
    change("Looking in the inbox",
           [](CaseBook& book, const auto& stop) { return book.collectInbox({}, stop); });
}

void Desk::setInbox(const std::filesystem::path& folder) {
    change(
        "Looking in the inbox",
        [folder](CaseBook& book, const auto& stop) {
            book.setInbox(folder);
            return book.collectInbox({}, stop);
        },
        true);
}

void Desk::withdraw(std::int64_t file) {
    change("Withdrawing the file",
           [file](CaseBook& book, const auto& stop) { return book.withdraw(file, stop); });
}

void Desk::switchToSaved(const std::filesystem::path& model) {
    change("Switching the model", [model](CaseBook& book, const auto& stop) {
        const TrainedModel saved = loadModel(model, stop);
        return book.add({.model = &saved}, stop);
    });
}

void Desk::switchToRetrained(const std::shared_ptr<const TrainedModel>& model) {
    change("Switching the model", [model](CaseBook& book, const auto& stop) {
        return book.add({.model = model.get(), .modelIsRetrained = true}, stop);
    });
}

void Desk::switchBack() {
    change("Switching the model",
           [](CaseBook& book, const auto& stop) { return book.switchBack(stop); });
}

void Desk::readDetails(std::size_t place, const std::string& entity) {
    // A reviewer who runs down the queue needs only the case that they stop at.
    const std::uint64_t number = ++*detailsAsked_;
    enqueue({},
            [this, one = cases().at(place), entity, number,
             asked = detailsAsked_](CaseBook& book, const auto&) -> Finish {
                if (number != *asked) {
                    return [] {};
                }
                return [this, id = one.id, details = book.details(one, entity)] {
                    emit detailsRead(id, details);
                };
            });
}

void Desk::judge(std::vector<std::int64_t> ids,
                 std::function<std::vector<CaseBook::Ruling>()> rulings,
                 const std::shared_ptr<Change>& change) {
    beingJudged_.insert(ids.begin(), ids.end());
    patience_.start();
    const auto ended = [this, ids = std::move(ids)] {
        std::ranges::for_each(ids, [this](std::int64_t id) { beingJudged_.extract(id); });
    };
    const auto work = [this, rulings = std::move(rulings), change, ended](CaseBook& book,
                                                                          const auto&) {
        const std::vector<CaseBook::Ruling> given = rulings();
        change->before = book.judge(given);
        std::map<std::int64_t, CaseBook::Judgement> standing;
        for (std::size_t place = 0; place < given.size(); ++place) {
            const CaseBook::Judgement& before = change->before[place];
            const bool stored = given[place].onlyOver.value_or(before.verdict) == before.verdict;
            standing[given[place].id] = stored ? given[place].judgement : before;
        }
        return [this, ended, standing] {
            ended();
            for (Case& one : summary_.cases) {
                if (const auto own = standing.find(one.id); own != standing.end()) {
                    one.verdict = own->second.verdict;
                    one.judgedAt = own->second.at;
                    one.judgedBy = own->second.by;
                }
            }
            emit verdictsChanged();
        };
    };
    enqueue({}, work, [ended](const std::exception&) {
        ended();
        return false;
    });
}

void Desk::setVerdicts(std::span<const std::size_t> places, CaseVerdict verdict) {
    const CaseBook::Judgement judgement = CaseBook::judgementNow(verdict);
    const auto change = std::make_shared<Change>();
    std::vector<std::int64_t> ids;
    for (const std::size_t place : places) {
        change->rulings.push_back({ids.emplace_back(cases().at(place).id), judgement});
    }
    undoable_.push_back(change);
    judge(std::move(ids), [change] { return change->rulings; }, change);
}

std::optional<std::int64_t> Desk::undo() {
    if (undoable_.empty()) {
        return std::nullopt;
    }
    const std::shared_ptr<Change> change = undoable_.back();
    undoable_.pop_back();
    const auto rulings = [change] {
        std::vector<CaseBook::Ruling> back;
        // What another window has decided since then stays.
        for (std::size_t place = 0; place < change->before.size(); ++place) {
            const CaseBook::Ruling& given = change->rulings[place];
            back.push_back({given.id, change->before[place], given.judgement.verdict});
        }
        return back;
    };
    judge({}, rulings, std::make_shared<Change>());
    return change->rulings.front().id;
}

void Desk::setNote(std::int64_t id, const std::string& note) {
    if (const auto one = std::ranges::find(summary_.cases, id, &Case::id);
        one != summary_.cases.end()) {
        one->note = note;
    }
    const std::pair place(book_, id);
    unstoredNotes_[place] = note;
    waiting_.push_back({{}, [this, place, note](const std::stop_token&) -> Finish {
                            place.first->setNote(place.second, note);
                            return [this, place, note] {
                                if (const auto kept = unstoredNotes_.find(place);
                                    kept != unstoredNotes_.end() && kept->second == note) {
                                    unstoredNotes_.erase(kept);
                                }
                            };
                        }});
    startNext();
}

void Desk::monitor() {
    enqueue({}, [this](CaseBook& book, const auto&) {
        return [this, weeks = book.monitor()] { emit monitored(weeks); };
    });
}

void Desk::readMissed(const DeskWeek& week) {
    enqueue({}, [this, week](CaseBook& book, const auto&) {
        return [this, start = qs(week.start), missed = book.missedIn(week)] {
            emit missedRead(start, missed);
        };
    });
}

void Desk::retrain() {
    // After the verdicts that are on their way, and with a connection of its own, so that reviewing
    // goes on.
    enqueue({}, [this](CaseBook&, const auto&) {
        return [this] {
            retrainJob_.start(
                "Retraining",
                [path = path_](const BackgroundJob::Context& job) {
                    CaseBook book(path, CaseBook::IfAbsent::Refuse);
                    const RunListener listener = [&](const RunEvent& event) {
                        job.progress(static_cast<double>(event.progress.done) /
                                     static_cast<double>(event.progress.total + 1));
                    };
                    return fraudlens::retrain(book, listener, job.stop);
                },
                [this](const Retraining& retraining) { emit retrained(retraining); });
        };
    });
}

void Desk::exportVerdicts(const std::filesystem::path& path) {
    const auto write = [&writes = writes_, book = path_](const Destination& target, const auto&) {
        // A connection of its own, as the desk's belongs to another thread.
        CaseBook(book, CaseBook::IfAbsent::Refuse).writeVerdicts(target);
        return writes.saved(target);
    };
    // After the verdicts that are on their way to the book, even if that is closed meanwhile.
    waiting_.push_back({{}, [this, path, write](const std::stop_token&) -> Finish {
                            return [this, path, write] { writes_.add(path, write); };
                        }});
    startNext();
}

} // namespace fraudlens

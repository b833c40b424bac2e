#include "ui/workspace/desk.h"

#include "ui/common/text.h"

#include <algorithm>

namespace fraudlens {

bool Desk::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        emit activities_.problem(error.what());
        return false;
    }
}

void Desk::open(const std::filesystem::path& path) {
    if (attempt([&] { book_ = std::make_unique<CaseBook>(path, CaseBook::IfAbsent::Create); })) {
        path_ = path;
        undoable_.clear();
        cases_.clear();
        reload();
        emit opened();
    }
}

void Desk::reload() {
    if (book_) {
        attempt([&] {
            cases_ = book_->cases();
            promised_ = book_->promisedPrecision();
        });
        emit casesChanged();
    }
}

CardTimeline Desk::timeline(std::size_t place) {
    CardTimeline timeline;
    attempt([&] { timeline = book_->timeline(cases_.at(place)); });
    return timeline;
}

bool Desk::setVerdict(std::size_t place, CaseVerdict verdict) {
    return attempt([&] {
        Case& one = cases_.at(place);
        undoable_.push_back({one.id, book_->setVerdict(one.id, verdict), verdict});
        one.verdict = verdict;
        emit caseChanged(place);
    });
}

void Desk::setNote(std::int64_t id, const std::string& note) {
    if (const auto one = std::ranges::find(cases_, id, &Case::id);
        one != cases_.end() && one->note != note) {
        attempt([&] {
            book_->setNote(id, note);
            one->note = note;
        });
    }
}

std::optional<std::size_t> Desk::undo() {
    if (undoable_.empty()) {
        return std::nullopt;
    }
    const Change change = undoable_.back();
    undoable_.pop_back();
    const auto place =
        static_cast<std::size_t>(std::ranges::find(cases_, change.id, &Case::id) - cases_.begin());
    const bool stored = place < cases_.size() && attempt([&] {
                            // What another window has decided since then stays.
                            const CaseVerdict stood =
                                book_->setVerdict(change.id, change.before, change.after);
                            cases_[place].verdict = stood == change.after ? change.before : stood;
                            emit caseChanged(place);
                        });
    return stored ? std::optional(place) : std::nullopt;
}

void Desk::exportVerdicts(const std::filesystem::path& path) {
    if (attempt([&] { book_->writeVerdicts({path}); })) {
        emit activities_.notice(qs("Saved " + path.string() + "."));
    }
}

} // namespace fraudlens

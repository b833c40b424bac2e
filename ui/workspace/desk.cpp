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

bool Desk::store(std::size_t place, CaseVerdict verdict) {
    return attempt([&] {
        book_->setVerdict(cases_.at(place).id, verdict);
        cases_[place].verdict = verdict;
        emit caseChanged(place);
    });
}

bool Desk::setVerdict(std::size_t place, CaseVerdict verdict) {
    undoable_.emplace_back(cases_.at(place).id, cases_[place].verdict);
    const bool stored = store(place, verdict);
    undoable_.resize(undoable_.size() - (stored ? 0 : 1));
    return stored;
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
    const auto [id, verdict] = undoable_.back();
    undoable_.pop_back();
    const auto place =
        static_cast<std::size_t>(std::ranges::find(cases_, id, &Case::id) - cases_.begin());
    return place < cases_.size() && store(place, verdict) ? std::optional(place) : std::nullopt;
}

void Desk::exportVerdicts(const std::filesystem::path& path) {
    if (attempt([&] { book_->writeVerdicts({path}); })) {
        emit activities_.notice(qs("Saved " + path.string() + "."));
    }
}

} // namespace fraudlens

#include "core/review/queue.h"

#include "core/base/format.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

bool holdsAll(const Case& one, std::span<const std::string> words) {
    const std::string text = lowerCase(one.day + ' ' + one.card + ' ' + one.reasons + ' ' +
                                       one.note + ' ' + one.judgedBy);
    return std::ranges::all_of(words, [&](const std::string& word) {
        return text.find(word) != std::string::npos ||
               (!std::isnan(one.amount) && parseExact(word) == std::round(100 * one.amount) / 100);
    });
}

std::partial_ordering compareBy(QueueView::Order order, const Case& one, const Case& other) {
    using enum QueueView::Order;
    switch (order) {
    case Day:
        return one.day <=> other.day;
    case Card:
        return one.card <=> other.card;
    case Amount:
        return std::fmax(one.amount, -HUGE_VAL) <=> std::fmax(other.amount, -HUGE_VAL);
    case State:
        return one.state() <=> other.state();
    case Reasons:
        return one.reasons <=> other.reasons;
    case Score:
        break;
    }
    return one.score <=> other.score;
}

} // namespace

std::string_view nameOf(CaseVerdict verdict) {
    return std::array<std::string_view, 4>{"", "fraud", "legitimate", "unsure"}.at(
        static_cast<std::size_t>(verdict));
}

CaseVerdict verdictOf(std::int64_t number) {
    return static_cast<CaseVerdict>(std::clamp<std::int64_t>(number, 0, 3));
}

std::string_view nameOf(CaseState state) {
    return std::array<std::string_view, 5>{"open", "unsure", "charged back", "fraud", "legitimate"}
        .at(static_cast<std::size_t>(state));
}

CaseState Case::state() const {
    if (verdict == CaseVerdict::Fraud) {
        return CaseState::Fraud;
    }
    if (chargedBack) {
        return CaseState::ChargedBack;
    }
    return verdict == CaseVerdict::Legitimate ? CaseState::Legitimate
           : verdict == CaseVerdict::Unsure   ? CaseState::Unsure
                                              : CaseState::Open;
}

std::vector<std::size_t> queueOf(std::span<const Case> cases, const QueueView& view) {
    const std::string search = lowerCase(view.search);
    std::vector<std::string> words;
    for (const auto word : search | std::views::split(' ')) {
        if (!word.empty()) {
            words.emplace_back(word.begin(), word.end());
        }
    }
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < cases.size(); ++place) {
        const Case& one = cases[place];
        if (one.day >= view.fromDay && one.state() == view.state.value_or(one.state()) &&
            (words.empty() || holdsAll(one, words))) {
            places.push_back(place);
        }
    }
    std::ranges::stable_sort(places, [&](std::size_t one, std::size_t other) {
        const std::partial_ordering order = compareBy(view.order, cases[one], cases[other]);
        if (std::is_eq(order)) {
            return cases[one].score > cases[other].score;
        }
        return view.descending ? std::is_gt(order) : std::is_lt(order);
    });
    return places;
}

} // namespace fraudlens

#include "core/scoring/stored_sentences.h"

#include "core/base/format.h"
#include "core/table/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace fraudlens {
namespace {

bool says(std::string_view sentence, std::string_view words) {
    return sentence.find(words) != std::string_view::npos;
}

std::string_view textAfter(std::string_view sentence, std::string_view words) {
    return says(sentence, words) ? sentence.substr(sentence.find(words) + words.size()) : "";
}

std::size_t countAfter(std::string_view sentence, std::string_view words) {
    return static_cast<std::size_t>(
        std::clamp(numberAfter(sentence, words).value_or(0), 0.0, 1e15));
}

/// Of a text that starts with "2018-07-25" or "day 3".
std::optional<DaySpan> firstDayIn(std::string_view text) {
    if (text.starts_with("day ")) {
        const double day = numberAfter(text, "day ").value_or(0);
        return DaySpan{day, day, false};
    }
    int year = 0;
    unsigned month = 0;
    unsigned day = 0;
    if (std::sscanf(std::string(text).c_str(), "%4d-%2u-%2u", &year, &month, &day) != 3) {
        return std::nullopt;
    }
    const std::chrono::sys_days date = std::chrono::year(year) / month / day;
    const double seconds = date.time_since_epoch().count() * secondsPerDay;
    return DaySpan{seconds, seconds, true};
}

void readWindows(std::string_view sentence, PlanSummary& plan) {
    plan.shortOfTraining = says(sentence, "train up to ");
    plan.days = {numberAfter(sentence, plan.shortOfTraining ? "up to " : "(train ").value_or(0),
                 numberAfter(sentence, ", gap ").value_or(0),
                 numberAfter(sentence, ", test ").value_or(0)};
    plan.windowsPassedOver = countAfter(sentence, "passing over ");
    plan.knownGroupsDropped = says(sentence, " dropped");
    plan.undatedRows = countAfter(sentence, "leaving out ");
    plan.tested = daysInSentence(textAfter(sentence, "testing "));
    // Version 1 named the first day of training, and its windows followed each other.
    if (std::optional<DaySpan> span = firstDayIn(textAfter(sentence, "by time from "))) {
        const double day = span->dates ? secondsPerDay : 1;
        span->first += (plan.days.train + plan.days.gap) * day;
        span->last = span->first + std::max(0.0, plan.splits * plan.days.test - 1) * day;
        plan.tested = span;
    }
}

} // namespace

std::optional<double> numberAfter(std::string_view sentence, std::string_view words) {
    const std::string_view rest = textAfter(sentence, words);
    std::string digits(rest.substr(0, rest.find_first_not_of("0123456789.,e+-")));
    std::erase(digits, ',');
    digits.erase(digits.find_last_of("0123456789") + 1);
    return parseExact(digits);
}

std::string goalInSentence(std::string_view sentence) {
    if (const std::optional<double> percent = numberAfter(sentence, "at least ")) {
        return fmt::format("{}:{:.6g}", says(sentence, "% precision") ? "precision" : "recall",
                           *percent / 100);
    }
    if (const std::optional<double> budget = numberAfter(sentence, "at most ")) {
        if (!says(sentence, " a day")) {
            return fmt::format("alerts:{}", *budget);
        }
        return fmt::format("{}-per-day:{}", says(sentence, " alert") ? "alerts" : "groups",
                           *budget);
    }
    return says(sentence, "savings") ? "savings" : "max-f1";
}

std::optional<DaySpan> daysInSentence(std::string_view sentence) {
    const std::optional<DaySpan> first = firstDayIn(sentence);
    const std::optional<DaySpan> last = firstDayIn(textAfter(sentence, " to "));
    if (!first || !last) {
        return std::nullopt;
    }
    return DaySpan{first->first, last->last, first->dates};
}

PlanSummary planInSentence(std::string_view sentence) {
    PlanSummary plan{.splits = countAfter(sentence, ""),
                     .groupsWhole = says(sentence, "kept whole"),
                     .copiesApart = says(sentence, "copies dealt separately")};
    if (says(sentence, " by time")) {
        plan.protocol = Protocol::ByTime;
        readWindows(sentence, plan);
    } else if (says(sentence, "given folds")) {
        plan.protocol = Protocol::GivenFolds;
    } else if (const std::optional<double> percent = numberAfter(sentence, "hold-out of ")) {
        plan.protocol = Protocol::HoldOut;
        plan.splits = 1;
        plan.testShare = *percent / 100;
    } else {
        plan.splits = countAfter(sentence, "stratified ");
        plan.repeats = std::max<std::size_t>(1, countAfter(sentence, "× "));
    }
    return plan;
}

ProtocolReason reasonInSentence(std::string_view sentence) {
    ProtocolReason reason{.days = numberAfter(sentence, " span ").value_or(0),
                          .foldsFilled = countAfter(sentence, "fill only ")};
    for (const auto& [words, cause] : {std::pair("A column names", ProtocolCause::FoldColumn),
                                       {"no dates", ProtocolCause::NoDates},
                                       {"needs four weeks", ProtocolCause::ShortLog},
                                       {"as it would be in use", ProtocolCause::LongLog},
                                       {"rows of each class", ProtocolCause::FewPositives}}) {
        if (says(sentence, words)) {
            reason.cause = cause;
        }
    }
    return reason;
}

} // namespace fraudlens

#pragma once

#include "core/base/format.h"
#include "core/thresholds/outcomes.h"
#include "ui/common/text.h"

#include <array>

namespace fraudlens {

/// One cell of the confusion matrix, as every page names it.
struct OutcomeCell {
    enum class Shown { Always, WithoutBlocks, WithBlocks };

    Outcome outcome;
    const char* id;
    const char* name;
    const char* help;
    int column; ///< Of blocks, of reviews or alerts, or of neither.
    Shown shown;

    [[nodiscard]] bool isShown(bool withBlocks) const {
        return shown == Shown::Always || (shown == Shown::WithBlocks) == withBlocks;
    }
};

/// In reading order: positives above, alerts to the left.
inline constexpr std::array<OutcomeCell, 8> outcomeCells{{
    {Outcome::Caught, "caught", "caught", "Real cases that get an alert.", 1,
     OutcomeCell::Shown::WithoutBlocks},
    {Outcome::CaughtByBlock, "caughtByBlock", "blocked", "Real cases that are blocked.", 0,
     OutcomeCell::Shown::WithBlocks},
    {Outcome::CaughtByReview, "caughtByReview", "reviewed", "Real cases that go to review.", 1,
     OutcomeCell::Shown::WithBlocks},
    {Outcome::Missed, "missed", "missed", "Real cases that get no alert.", 2,
     OutcomeCell::Shown::Always},
    {Outcome::FalseAlarm, "falseAlarms", "false alerts", "Other rows that get an alert.", 1,
     OutcomeCell::Shown::WithoutBlocks},
    {Outcome::BlockedInError, "blockedInError", "blocked", "Other rows that are blocked.", 0,
     OutcomeCell::Shown::WithBlocks},
    {Outcome::ReviewedInError, "reviewedInError", "reviewed", "Other rows that go to review.", 1,
     OutcomeCell::Shown::WithBlocks},
    {Outcome::Cleared, "cleared", "cleared", "Other rows that get no alert.", 2,
     OutcomeCell::Shown::Always},
}};

[[nodiscard]] inline QString outcomeText(const OutcomeCell& cell, const Confusion& counts) {
    const QString text = qs(formatCount(countOf(cell.outcome, counts)) + " " + cell.name);
    return text == "1 false alerts" ? text.chopped(1) : text;
}

} // namespace fraudlens

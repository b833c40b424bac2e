#pragma once

#include "core/base/format.h"
#include "core/thresholds/tested_rows.h"
#include "ui/common/text.h"

#include <array>

namespace fraudlens {

/// One cell of the confusion matrix, as every page names it.
struct OutcomeCell {
    Outcome outcome;
    const char* id;
    const char* name;
    double Confusion::* count;
    const char* help;
};

/// In reading order: positives above, alerts to the left.
inline constexpr std::array<OutcomeCell, 4> outcomeCells{{
    {Outcome::Caught, "caught", "caught", &Confusion::tp, "Real cases that get an alert."},
    {Outcome::Missed, "missed", "missed", &Confusion::fn, "Real cases that get no alert."},
    {Outcome::FalseAlarm, "falseAlarms", "false alerts", &Confusion::fp,
     "Other rows that get an alert."},
    {Outcome::Cleared, "cleared", "cleared", &Confusion::tn, "Other rows that get no alert."},
}};

[[nodiscard]] inline QString outcomeText(const OutcomeCell& cell, const Confusion& counts) {
    const QString text = qs(formatCount(counts.*cell.count) + " " + cell.name);
    return text == "1 false alerts" ? text.chopped(1) : text;
}

} // namespace fraudlens

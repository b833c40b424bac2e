#include "core/present/book_words.h"

#include "core/base/format.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace fraudlens {
namespace {

std::string fileSentence(const FileOutcome& file) {
    using enum FileOutcome::Kind;
    const std::string rows = file.kind == List ? formatCount(file.rows, "chargeback", "chargebacks")
                                               : formatCount(file.rows, "payment", "payments");
    if (file.withdrawn) {
        return fmt::format("{} is withdrawn, with its {}.", file.name, rows);
    }
    if (file.known) {
        return file.name + " was in the book already.";
    }
    switch (file.kind) {
    case Refused:
        return fmt::format("{} was not added. {}", file.name, file.remark);
    case Empty:
        return file.name + " has no rows.";
    case Lookup:
        return file.name + " is a lookup table, which the book will read for new payments.";
    case List:
        if (file.rows == 0) {
            return file.name + " lists no fraud." + (file.remark.empty() ? "" : " " + file.remark);
        }

        return fmt::format("{} lists {}, {} in the book.{}", file.name, rows,
                           file.matched == file.rows
                               ? "all of payments"
                               : formatCount(file.matched) + " of them of payments",
                           file.remark.empty() ? "" : " " + file.remark);
    case Payments:
        break;
    }
    return fmt::format("{} holds {}.", file.name, rows);
}

std::vector<std::string> fileSentences(std::span<const FileOutcome> files) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> sentences;
    std::array<double, 2> counted{};
    double listed = 0;
    double matched = 0;
    for (const FileOutcome& file : files) {
        const bool isList = file.kind == FileOutcome::Kind::List;
        if (files.size() <= mostNamed || file.withdrawn || !file.remark.empty()) {
            sentences.push_back(fileSentence(file));
        } else if (isList || file.kind == FileOutcome::Kind::Payments) {
            ++counted[isList ? 1 : 0];
            listed += isList ? file.rows : 0;
            matched += isList ? file.matched : 0;
        }
    }
    if (counted[0] + counted[1] > 0) {
        sentences.push_back(fmt::format(
            "Read {} and {}.", formatCount(counted[0], "file of payments", "files of payments"),
            formatCount(counted[1], "list", "lists")));
    }
    if (listed > 0) {
        sentences.push_back(fmt::format("The lists hold {}, {} of them of payments in the book.",
                                        formatCount(listed, "chargeback", "chargebacks"),
                                        formatCount(matched)));
    }
    return sentences;
}

std::string rangeText(const std::optional<Range>& range) {
    return range ? fmt::format("{:.0f}–{:.0f}%", 100 * range->low, 100 * range->high) : "nothing";
}

/// Its ranges reach so near to zero that hardly a model would fall below them.
bool saysLittle(const Estimate& promised) {
    const auto isUseless = [](const std::optional<Range>& range) {
        return !range || range->low < 0.05;
    };
    return isUseless(promised.precision) && isUseless(promised.recall);
}

/// A fall that has only begun hides in the sum of four weeks.
std::string newestWeeksWarning(const Monitoring& monitoring) {
    std::size_t low = 0;
    for (const std::size_t place : monitoring.judged | std::views::reverse) {
        const DeskWeek& week = monitoring.weeks[place];
        const Estimate promised = week.promised.value_or(Estimate());
        if (!review::isRecallBelow(week.counts, promised) &&
            !review::isPrecisionBelow(week.counts, promised)) {
            break;
        }
        ++low;
    }
    return low < 2
               ? ""
               : fmt::format(" But each of the newest {} of those weeks was below its own promise.",
                             low);
}

std::string tooEarlyCause(const Monitoring& monitoring) {
    if (!monitoring.model || monitoring.weeks.empty()) {
        return "the book has no dated payments from after its model's training.";
    }
    if (!monitoring.promised) {
        return "this model was not validated, so it promises nothing.";
    }
    if (!monitoring.hasLabels) {
        return "the book has no chargebacks yet. Add them as they come.";
    }
    return fmt::format(
        "that needs {} fully labelled weeks with this model, and {}. Labels take {} to arrive.",
        Monitoring::judgedWeeks,
        monitoring.judged.empty()
            ? "there is none yet"
            : "there " + std::string(monitoring.judged.size() == 1 ? "is " : "are ") +
                  formatCount(monitoring.judged.size()),
        formatCount(monitoring.model->labelDelay(), "day", "days"));
}

} // namespace

std::string reviewSentence(std::span<const Case> cases, const TrainedModel* model) {
    const auto count = [&](CaseState state) {
        return static_cast<double>(std::ranges::count(cases, state, &Case::state));
    };
    const auto judged = [&](CaseVerdict verdict) {
        return static_cast<double>(std::ranges::count(cases, verdict, &Case::verdict));
    };
    const double reviewed = cases.size() - judged(CaseVerdict::Open);
    const double closed = cases.size() - reviewed - count(CaseState::Open);
    std::string sentence = fmt::format(
        "{} of {} reviewed{}.", formatCount(reviewed), formatCount(cases.size(), "case", "cases"),
        closed > 0 ? ", and " + formatCount(closed) + " closed by a chargeback" : "");
    const Estimate soFar =
        plainEstimate({.tp = judged(CaseVerdict::Fraud), .fp = judged(CaseVerdict::Legitimate)});
    if (!soFar.precision) {
        return sentence;
    }
    sentence +=
        fmt::format(" Precision so far is {} ({} to {}).", formatPercent(soFar.counts.precision()),
                    formatPercent(soFar.precision->low), formatPercent(soFar.precision->high));
    return model != nullptr && model->promise && model->promise->observable().counts.precision()
               ? sentence + " The model promises " +
                     formatPercent(model->promise->observable().counts.precision()) + " precision."
               : sentence;
}

std::string keptSentence(const BookSummary& summary) {
    return fmt::format("The book keeps {}{}.", formatCount(summary.payments, "payment", "payments"),
                       summary.days > 0 ? " of " + formatCount(summary.days, "day", "days") : "");
}

std::vector<std::string> changeSentences(const BookChanges& changes) {
    std::vector<std::string> sentences = fileSentences(changes.files);
    std::vector<std::string> parts;
    const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) {
            parts.push_back(formatCount(count, one, many));
        }
    };
    add(changes.added, "payment is new", "payments are new");
    add(changes.corrected, "payment is corrected", "payments are corrected");
    add(changes.relabelled, "payment has a new label", "payments have a new label");
    add(changes.removed, "payment is gone", "payments are gone");
    add(changes.blocked, "payment is blocked", "payments are blocked");
    add(changes.newCases, "case is new", "cases are new");
    add(changes.closedCases, "open case is closed by a chargeback",
        "open cases are closed by a chargeback");
    add(changes.droppedCases, "open case no longer arises", "open cases no longer arise");
    if (!parts.empty() || changes.notes.empty()) {
        sentences.push_back(parts.empty() ? "No payment or case has changed."
                                          : formatList(parts) + ".");
    }
    if (changes.overruled > 0) {
        sentences.push_back(formatCount(changes.overruled, "line differs", "lines differ") +
                            " from a file with newer payments. The newer file is used. To correct "
                            "it, withdraw it and add it again.");
    }
    if (changes.correctedByOrder > 0) {
        sentences.emplace_back(
            "Two files disagree and end at the same time. The one that was added later is used.");
    }
    if (changes.pastBudget > 0) {
        sentences.push_back(pastBudgetSentence(changes.pastBudget));
    }
    std::ranges::copy(changes.notes, std::back_inserter(sentences));
    return sentences;
}

std::string missingSentence(const std::string& missing) {
    return missing.empty() ? ""
                           : "The newest day cannot be scored with history, as " + missing +
                                 " are missing. Add them, or declare a holiday. The open cases are "
                                 "then updated.";
}

std::string verdictSentence(const Case& one) {
    if (one.verdict == CaseVerdict::Open) {
        return "";
    }
    const std::string when = dateTimeText(std::floor(one.judgedAt));
    return when.empty() ? fmt::format("Judged {}.", nameOf(one.verdict))
                        : fmt::format("Judged {} by {} on {} UTC.", nameOf(one.verdict),
                                      one.judgedBy, when.substr(0, 16));
}

std::string_view nameOf(DeskStatus status) {
    return std::array<std::string_view, 3>{"too-early", "holding", "below"}.at(
        static_cast<std::size_t>(status));
}

std::string statusSentence(const Monitoring& monitoring) {
    if (monitoring.status == DeskStatus::TooEarly || !monitoring.promised) {
        return "It is too early to tell whether the model still works: " +
               tooEarlyCause(monitoring);
    }
    const Confusion& counts = monitoring.counts;
    const bool below = monitoring.status == DeskStatus::Below;
    std::vector<std::string> figures;
    if (!below || monitoring.precisionBelow) {
        figures.push_back(fmt::format("precision is {} (promised {})",
                                      formatPercent(counts.precision()),
                                      rangeText(monitoring.promised->precision)));
    }
    if (!below || monitoring.recallBelow) {
        figures.push_back(fmt::format("recall is {} (promised {})", formatPercent(counts.recall()),
                                      rangeText(monitoring.promised->recall)));
    }
    std::string caveat;
    if (!below) {
        caveat = saysLittle(*monitoring.promised)
                     ? " The promised range is too wide to show a fall. Judge the model by the "
                       "weekly figures, or against a retrained one."
                     : newestWeeksWarning(monitoring);
    }
    return fmt::format("The model is {}: in the four weeks from {}, {}.{}",
                       below ? "below its promise" : "holding",
                       trimmed(monitoring.weeks[monitoring.judged.front()].start),
                       formatList(figures), caveat);
}

Grid weekGrid(const Monitoring& monitoring) {
    const bool hasAmounts = monitoring.model && !monitoring.model->plan.amount.empty();
    const bool promises = std::ranges::any_of(
        monitoring.weeks, [](const DeskWeek& week) { return week.promised.has_value(); });
    Grid grid{{"Week from", "Payments", "Alerts", "Caught", "Missed"}};
    for (const char* figure : {"Precision", "Recall"}) {
        grid.front().emplace_back(figure);
        if (promises) {
            grid.front().emplace_back("Promised");
        }
    }
    if (hasAmounts) {
        grid.front().insert(grid.front().end(), {"Amount caught", "Amount missed"});
    }
    const bool blocks = std::ranges::any_of(monitoring.weeks, &DeskWeek::blocked);
    if (blocks) {
        grid.front()[2] = "Reviews";
        grid.front().emplace_back("Blocked");
    }
    grid.front().emplace_back("Drifted");
    for (const DeskWeek& week : monitoring.weeks) {
        const Confusion& counts = week.counts;
        std::vector<std::string>& line = grid.emplace_back(
            std::vector{week.start + (week.provisional ? " *" : "") +
                            (week.daysByFallback > 0 ? " †" : "") + (week.modelChanged ? " ‡" : ""),
                        formatCount(week.rows), formatCount(week.alerts - week.blocked),
                        formatCount(counts.tp), formatCount(counts.fn)});
        const auto addFigure = [&](std::optional<double> figure,
                                   const std::optional<Range>& range) {
            line.push_back(formatPercent(figure));
            if (promises) {
                line.push_back(range ? rangeText(range) : "–");
            }
        };
        const Estimate promised = week.promised.value_or(Estimate());
        addFigure(counts.precision(), promised.precision);
        addFigure(counts.positives() > 0 ? std::optional(counts.recall()) : std::nullopt,
                  promised.recall);
        if (hasAmounts) {
            line.insert(line.end(),
                        {formatCount(counts.amountCaught), formatCount(week.amountMissed)});
        }
        if (blocks) {
            line.push_back(formatCount(week.blocked));
        }
        line.push_back(formatCount(week.moved.size()));
    }
    return grid;
}

std::string weekFootnote(const Monitoring& monitoring) {
    std::string note;
    if (std::ranges::any_of(monitoring.weeks, &DeskWeek::provisional)) {
        note +=
            "* Provisional: its labels are not all in, so precision may yet rise and recall fall. ";
    }
    if (std::ranges::any_of(monitoring.weeks,
                            [](const DeskWeek& week) { return week.daysByFallback > 0; })) {
        note += "† Some days were scored without history. ";
    }
    if (std::ranges::any_of(monitoring.weeks, &DeskWeek::modelChanged)) {
        note += "‡ A new model took over; earlier weeks were scored by the one before. ";
    }
    if (std::ranges::any_of(monitoring.weeks, &DeskWeek::blocked)) {
        note +=
            "Blocked payments get no labels, so the other figures and the promise leave them out. ";
    }
    if (monitoring.model && !monitoring.model->plan.amount.empty() && !monitoring.weeks.empty()) {
        note += "Money is the column " + monitoring.model->plan.amount + ".";
    }
    return std::string(trimmed(note));
}

std::string movedSentence(const Monitoring& monitoring) {
    if (monitoring.weeks.empty()) {
        return "";
    }
    const DeskWeek& week = monitoring.weeks.back();
    return week.moved.empty()
               ? "In the newest week, no feature has drifted from its training values."
               : "Drifted features in the newest week: " + shortList(week.moved, 6) + ".";
}

std::string retrainSentence(const Retraining& retraining) {
    std::string fitted = fmt::format(
        " The new model was then fitted on the newest {} labelled payments, of {} in the book.",
        formatCount(retraining.model->trainingRows), formatCount(retraining.payments));
    if (retraining.model->promise && saysLittle(*retraining.model->promise)) {
        fitted += " Its promise is too wide to show a fall. More labelled days would narrow it, "
                  "such as those of the first training log.";
    }
    if (retraining.windows() < Retraining::fewestWindows) {
        return fmt::format("It is too close to call. A fair test needs {} test windows from after "
                           "the training of the model in use. So far there {} {}.{}",
                           Retraining::fewestWindows, retraining.windows() == 1 ? "is" : "are",
                           retraining.windows(), fitted);
    }
    const DaySpan tested = retraining.tested.value_or(DaySpan());
    const auto day = [&](double value) {
        return tested.dates ? formatDate(value) : "day " + formatNumber(value, 6);
    };
    return fmt::format("By average precision, {}. Both were tested on {} windows, from {} to {}, "
                       "without having learned from them.{}",
                       !retraining.better   ? "the two models are too close to call"
                       : *retraining.better ? "the new model is better"
                                            : "the new model is worse",
                       retraining.windows(), day(tested.first), day(tested.last), fitted);
}

Grid retrainGrid(const Retraining& retraining) {
    if (retraining.windows() == 0) {
        return {};
    }
    Grid grid{
        {retraining.model->mayBlock() ? "On labelled rows, with blocks" : "", "In use", "New"}};
    const auto add = [&](const std::string& name, const auto& text) {
        grid.push_back({name, text(retraining.current), text(retraining.fresh)});
    };
    using Side = const Retraining::Side&;
    add("Average precision",
        [](Side side) { return fmt::format("{:.3f}", spreadOf(side.averagePrecisions).mean); });
    add("Precision", [](Side side) { return formatPercent(side.counts.precision()); });
    add("Recall", [](Side side) { return formatPercent(side.counts.recall()); });
    add("Promised precision", [](Side side) { return rangeText(side.promised.precision); });
    add("Promised recall", [](Side side) { return rangeText(side.promised.recall); });
    add("Alerts", [](Side side) { return formatCount(side.counts.alerts()); });
    add("Caught", [](Side side) { return formatCount(side.counts.tp); });
    if (!retraining.model->plan.amount.empty()) {
        add("Amount caught", [](Side side) { return formatAmount(side.counts.amountCaught); });
    }
    return grid;
}

} // namespace fraudlens

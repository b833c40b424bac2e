#include "core/splits/plan_words.h"

#include "core/base/format.h"
#include "core/splits/newest_windows.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string windowsPhrase(const PlanSummary& plan, const Wording& words) {
    std::string text = formatCount(plan.splits, "window", "windows") + " by time";
    if (plan.tested) {
        text += ", testing " + formatDays(*plan.tested);
    }
    text += fmt::format(" (train {}{}, gap {}, test {} days)", plan.shortOfTraining ? "up to " : "",
                        plan.days.train, plan.days.gap, plan.days.test);
    if (plan.windowsPassedOver > 0) {
        text +=
            fmt::format(", passing over {} with no {}", plan.windowsPassedOver, words.positives);
    }
    if (plan.knownGroupsDropped) {
        text += fmt::format(", known {} dropped", words.groups);
    }
    if (plan.undatedRows > 0) {
        text += ", leaving out " + formatCount(plan.undatedRows, "row", "rows") + " without a time";
    }
    return text;
}

std::string causeSentence(const ProtocolReason& reason) {
    const std::string span = "The rows span " + formatCount(reason.days, "day", "days");
    switch (reason.cause) {
    case ProtocolCause::FoldColumn:
        return "A column names each row's fold.";
    case ProtocolCause::GroupLabel:
        return "The label belongs to whole groups, so models are tested on groups that they have "
               "not seen.";
    case ProtocolCause::NoDates:
        return "There are no dates to validate by.";
    case ProtocolCause::ShortLog:
        return span + "; validation by time needs four weeks.";
    case ProtocolCause::LongLog:
        return span + ", so each model is tested on rows later than those it learned from, as it "
                      "would be in use.";
    case ProtocolCause::FewPositives:
        return fmt::format("No day has {} rows of each class both before and after it, so "
                           "models cannot be tested on later rows.",
                           fewestOfAClass);
    case ProtocolCause::Stated:
        break;
    }
    return "";
}

} // namespace

std::string planPhrase(const PlanSummary& plan, const Wording& words) {
    std::string together;
    if (plan.groupsWhole) {
        together = fmt::format(", {} kept whole", words.groups);
    } else if (plan.copiesApart) {
        together = ", copies dealt separately";
    }
    switch (plan.protocol) {
    case Protocol::GivenFolds:
        return fmt::format("{} given folds", plan.splits);
    case Protocol::ByTime:
        return windowsPhrase(plan, words);
    case Protocol::HoldOut:
        return fmt::format("one stratified hold-out of {}%{}", formatNumber(100 * plan.testShare),
                           together);
    case Protocol::Folds:
    case Protocol::Automatic:
        break;
    }
    return fmt::format("stratified {}-fold cross-validation{}{}", plan.splits,
                       plan.repeats > 1 ? fmt::format(" × {}", plan.repeats) : "", together);
}

std::string protocolSentence(const ProtocolReason& reason) {
    std::string text = causeSentence(reason);
    if (reason.foldsFilled > 0) {
        text += fmt::format(" The rows fill only {} folds.", reason.foldsFilled);
    }
    return text;
}

std::string formatDays(const DaySpan& span) {
    const auto name = [&](double day) {
        return span.dates ? formatDate(day) : "day " + formatNumber(day, 6);
    };
    return name(span.first) + " to " + name(span.last);
}

} // namespace fraudlens

#include "core/json/commands.h"
#include "core/json/parts.h"
#include "core/present/book_words.h"

#include <array>

namespace fraudlens {

std::string changesJson(const BookChanges& changes, const BookSummary& summary) {
    constexpr std::array kinds{"payments", "list", "lookup", "empty", "refused"};
    Json json{{"files", Json::array()},
              {"added", changes.added},
              {"corrected", changes.corrected},
              {"relabelled", changes.relabelled},
              {"removed", changes.removed},
              {"new_cases", changes.newCases},
              {"closed_cases", changes.closedCases},
              {"dropped_cases", changes.droppedCases},
              {"past_budget", changes.pastBudget},
              {"blocked", changes.blocked},
              {"payments", summary.payments},
              {"cases", summary.cases.size()},
              {"missing", summary.missing.empty() ? Json() : Json(summary.missing)},
              {"messages", changeSentences(changes)}};
    for (const FileOutcome& file : changes.files) {
        json["files"].push_back(
            {{"name", file.name},
             {"kind", kinds.at(static_cast<std::size_t>(file.kind))},
             {"rows", file.rows},
             {"matched", file.kind == FileOutcome::Kind::List ? Json(file.matched) : Json()},
             {"known", file.known},
             {"withdrawn", file.withdrawn}});
    }
    return jsonText(json);
}

std::string monitorJson(const Monitoring& monitoring) {
    const bool hasAmounts = monitoring.model && !monitoring.model->plan.amount.empty();
    Json json{{"status", nameOf(monitoring.status)},
              {"message", statusSentence(monitoring)},
              {"promised", monitoring.promised ? countsJson(*monitoring.promised) : Json()},
              {"delivered",
               monitoring.judged.empty() ? Json() : countsJson(plainEstimate(monitoring.counts))},
              {"amount", hasAmounts ? Json(monitoring.model->plan.amount) : Json()},
              {"weeks", Json::array()}};
    for (const DeskWeek& week : monitoring.weeks) {
        json["weeks"].push_back(
            {{"start", week.start},
             {"rows", week.rows},
             {"alerts", week.alerts},
             {"blocked", week.blocked},
             {"positives", static_cast<std::size_t>(week.counts.positives())},
             {"caught", static_cast<std::size_t>(week.counts.tp)},
             {"provisional", week.provisional},
             {"budget", week.budget},
             {"amount_caught", hasAmounts ? Json(week.counts.amountCaught) : Json()},
             {"amount_missed", hasAmounts ? Json(week.amountMissed) : Json()},
             {"moved", week.moved}});
    }
    return jsonText(json);
}

std::string retrainJson(const Retraining& retraining, bool switched) {
    const auto sideJson = [](const Retraining::Side& side) {
        Json json = countsJson(plainEstimate(side.counts));
        json["average_precision"] = side.averagePrecisions;
        return json;
    };
    return jsonText({{"better", retraining.better},
                     {"current", sideJson(retraining.current)},
                     {"new", sideJson(retraining.fresh)},
                     {"windows", retraining.windows()},
                     {"payments", retraining.payments},
                     {"rows", retraining.model->trainingRows},
                     {"switched", switched},
                     {"message", retrainSentence(retraining)}});
}

} // namespace fraudlens

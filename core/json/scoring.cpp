#include "core/fitting/portfolio.h"
#include "core/json/commands.h"
#include "core/json/parts.h"
#include "core/splits/plan_words.h"

namespace fraudlens {

std::string trainJson(const OpenData& open, const SplitRule& rule, const TrainedModel& model) {
    Json json{{"id", model.entry.id},
              {"rows", model.trainingRows},
              {"threshold", model.policy.threshold},
              {"block_threshold", model.policy.blockThreshold}};
    if (model.promise) {
        json["validation"] = planPhrase(model.promise->validation, model.wording);
        json["average_precision"] = model.promise->averagePrecision;
        json["promised"] = countsJson(*model.promise);
        json["promised"]["alert_rate"] = model.promise->alertRate;
        json["goal_met"] = model.promise->goalMet;
        json["at_chance"] = model.promise->atChance;
    }
    if (model.entry.spec().blends) {
        for (const FittedMember& member : model.fitted->members()) {
            json["members"].push_back({{"name", memberName(member.id)}, {"weight", member.weight}});
        }
    }
    json["gap_days"] = rule.validation.days && rule.method().testsLaterRows()
                           ? Json(rule.validation.days->gap)
                           : Json();
    json["uses_history"] = model.history != nullptr;
    if (model.twin) {
        json["twin"] = {{"threshold", model.twin->policy.threshold},
                        {"average_precision", model.twin->promise->averagePrecision},
                        {"promised", countsJson(*model.twin->promise)}};
    }
    json.update(decisionsJson(open, rule));
    return jsonText(json);
}

std::string scoreJson(const TrainedModel& model, const ScoreSummary& summary) {
    Json json{{"rows", summary.rows},
              {"alerts", summary.alerts},
              {"reviews", summary.alerts - summary.blocks},
              {"blocks", summary.blocks},
              {"threshold", modelUsed(model, summary).policy.threshold},
              {"block_threshold", modelUsed(model, summary).policy.blockThreshold},
              {"used_history", summary.usedHistory},
              {"missing_days", summary.missingDays},
              {"missing_labels", summary.missingLabels},
              {"unseen", summary.unseen},
              {"moved", summary.moved},
              {"warnings", summary.warnings}};
    json["lines"] = summary.lines;
    json["second_files"] = Json::array();
    for (const Addition& match : summary.matches) {
        json["second_files"].push_back({{"matched_rows", match.matchedRows},
                                        {"unmatched_rows", match.unmatchedRows},
                                        {"unused_keys", match.unusedKeys},
                                        {"message", matchSentence(match)}});
    }
    if (summary.newCases) {
        json["new_cases"] = *summary.newCases;
    }
    if (summary.counts) {
        json["results"] = countsJson(plainEstimate(*summary.counts));
    }
    if (summary.promised) {
        json["promised"] = countsJson(*summary.promised);
    }
    return jsonText(json);
}

} // namespace fraudlens

#include "core/explain/segments.h"
#include "core/json/commands.h"
#include "core/json/parts.h"
#include "core/present/rule_words.h"
#include "core/splits/plan_words.h"
#include "core/thresholds/outcomes.h"

#include <cmath>

namespace fraudlens {
namespace {

Json spreadJson(const Spread& spread) {
    return {{"mean", spread.mean}, {"std", spread.std}, {"folds", spread.folds}};
}

Json resultsJson(const SplitPlan& plan, const Wording& words, std::span<const ModelResult> results,
                 std::optional<double> trueShare) {
    Json json{{"validation", planPhrase(plan.summary, words)}};
    for (const Split& split : plan.reported()) {
        json["folds"].push_back({{"train_rows", split.trainRows},
                                 {"train_positives", split.trainPositives},
                                 {"test_rows", split.test.size()},
                                 {"test_positives", split.testPositives}});
    }
    for (const ModelResult& result : results) {
        Json model{{"id", result.entry.id}};
        if (result.failure.empty()) {
            const AreaSpreads areas = areaSpreads(plan, result, trueShare);
            model["average_precision"] = spreadJson(areas.averagePrecision);
            model["pr_auc_trapezoid"] = spreadJson(areas.trapezoid);
            model["roc_auc"] = spreadJson(areas.roc);
            if (result.training) {
                model["training_average_precision"] = spreadJson(areas.trainingAveragePrecision);
            }
        } else {
            model["error"] = result.failure;
        }
        json["models"].push_back(std::move(model));
    }
    return json;
}

/// `ranking` lists the ids, the best first, and `recommended` is one of them or null.
Json rankingJson(const Comparison& comparison, RankBy by) {
    const std::vector<Placing> placings = rank(comparison, by);
    const Standing* best = recommended(placings);
    Json json{{"recommended", best != nullptr ? Json(best->id()) : nullptr}};
    for (const Placing& placing : placings) {
        json["ranking"].push_back(placing.standing->id());
    }
    return json;
}

/// What each rule adds to the rest of the policy.
Json policyRulesJson(const Tuning& tuning, const Dataset& data, const Aim& aim,
                     const Policy& policy) {
    auto json = Json::array();
    for (const auto& [with, without] : ruleEffects(data, tuning, policy)) {
        const PolicyRule& rule = aim.rules[json.size()];
        json.push_back({{"action", nameOf(rule.action)},
                        {"condition", rule.condition},
                        {"name", rule.name},
                        {"fires", countJson(with.rows())},
                        {"added_reviews", countJson(with.reviews() - without.reviews())},
                        {"added_blocks", countJson(with.blocks() - without.blocks())},
                        {"added_tp", countJson(with.tp - without.tp)},
                        {"added_fp", countJson(with.fp - without.fp)}});
    }
    return json;
}

Json tuningJson(const Tuning& tuning, const Dataset& data, const Aim& aim,
                const std::optional<Policy>& policy) {
    const Policy inUse = tuning.policyAt(policy);
    const Areas areas = tuning.corners.areas();
    Json json{{"average_precision", areas.averagePrecision},
              {"pr_auc_trapezoid", areas.trapezoid},
              {"roc_auc", areas.roc},
              {"threshold", inUse.threshold},
              {"block_threshold", inUse.blockThreshold}};
    json.update(
        countsJson(tuning.estimateAt(data, policy), savingsOf(tuning.countsAt(policy), data, aim)));
    if (!policy) {
        json["goal_met"] = tuning.goalMet();
    }
    if (tuning.checked) {
        const Estimate checked = tuning.expected(data, policy);
        json["checked"] = countsJson(checked, savingsOf(checked.counts, data, aim));
    }
    if (!aim.rules.empty()) {
        json["rules"] = policyRulesJson(tuning, data, aim, inUse);
    }
    return json;
}

Json segmentJson(const Dataset& data, const Tuning& tuning, const Segments& segments,
                 const Policy& policy) {
    auto json = Json::array();
    const Confusion whole = tuning.withRules.countsUnder(policy);
    const std::vector<Confusion> all = segments.countsAt(data, tuning, policy);
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (const Confusion& counts = all[place]; counts.rows() > 0) {
            json.push_back(
                {{"value", segments.names[place]},
                 {"rows", countJson(counts.rows())},
                 {"tp", countJson(counts.tp)},
                 {"fp", countJson(counts.fp)},
                 {"fn", countJson(counts.fn)},
                 {"tn", countJson(counts.tn)},
                 {"fpr", counts.negatives() > 0 ? Json(counts.falseAlertRate()) : Json()},
                 {"fpr_ratio", falseAlertRatio(counts, whole)}});
        }
    }
    return json;
}

Json ruleJson(const Comparison& comparison, const Setup& setup, const Standing& rule) {
    const Standing* model = modelBesideRules(comparison, setup);
    const Duel duel = duelWithRule(comparison, model != nullptr ? *model : rule, rule);
    Json json{{"alerts", duel.alerts}, {"caught", duel.other.caught}};
    if (!rule.result.entry.name.empty()) {
        json["name"] = rule.result.entry.name;
    }
    if (model != nullptr) {
        json.update({{"model", model->id()},
                     {"model_caught", duel.model.caught},
                     {"only_rule", duel.other.alone},
                     {"only_model", duel.model.alone}});
    }
    return json;
}

void addTuned(Json& model, const Comparison& comparison, const Setup& setup,
              const Standing& standing, const EvaluateDetail& detail) {
    constexpr std::size_t mostSegments = 1000;
    const Dataset& data = *comparison.data;
    const Tuning& tuning = *standing.tuning;
    if (standing.hasOwnPolicy()) {
        model["threshold"] = tuningJson(tuning, data, setup.aim, {});
        model["rule"] = ruleJson(comparison, setup, standing);
    } else if (detail.thresholds) {
        model["threshold"] = tuningJson(tuning, data, setup.aim, setup.policy);
    }
    if (detail.segment && standing.hasCurve()) {
        const Segments segments =
            makeSegments(data, *tuning.tested, segmentBy(data, *detail.segment), mostSegments);
        model["segments"] =
            segmentJson(data, tuning, segments, standing.tuning->policyAt(setup.policy));
    }
}

} // namespace

std::string evaluateJson(const OpenData& open, const Setup& setup, const Validated& run,
                         const EvaluateDetail& detail) {
    const Comparison& comparison = run.comparison;
    Json json = resultsJson(*comparison.plan, open.data->wording, run.results, setup.aim.trueShare);
    for (std::size_t place = 0; place < comparison.standings.size(); ++place) {
        addTuned(json["models"][place], comparison, setup, comparison.standings[place], detail);
    }
    if (detail.thresholds) {
        json.update(rankingJson(comparison, setup.rankBy));
    }
    json.update(decisionsJson(open, *comparison.plan));
    return jsonText(json);
}

std::string eachClassJson(const EachClass& all) {
    Json json{{"validation", all.validation},
              {"classes", Json::array()},
              {"too_small", Json::array()},
              {"models", Json::array()}};
    for (const EachClass::OneClass& one : all.classes) {
        Json entry{{"positive", one.label.value}, {"rows", one.label.count}};
        entry.update(resultsJson(*one.plan, all.wording, one.results, std::nullopt));
        json["classes"].push_back(std::move(entry));
    }
    for (const LabelClass& one : all.tooSmall) {
        json["too_small"].push_back({{"positive", one.value}, {"rows", one.count}});
    }
    for (std::size_t entry = 0; entry < all.entries.size(); ++entry) {
        json["models"].push_back({{"id", all.entries[entry].id},
                                  {"mean_average_precision", all.meanAveragePrecision(entry)},
                                  {"taken_for", all.takenFor[entry]}});
    }
    return jsonText(json);
}

std::string reportJson(const OpenData& open, const Setup& setup, const Comparison& comparison) {
    const Standing& chosen = chosenStanding(comparison, setup);
    Json json{{"id", chosen.id()},
              {"threshold", tuningJson(*chosen.tuning, *open.data, setup.aim, setup.policy)}};
    json.update(rankingJson(comparison, setup.rankBy));
    json.update(decisionsJson(open, *comparison.plan));
    return jsonText(json);
}

std::string thresholdJson(const Tuning& tuning, const Dataset& data, const Aim& aim,
                          const std::optional<Policy>& stated) {
    Json json = tuningJson(tuning, data, aim, stated);
    json["amount"] = amountJson(data);
    return jsonText(json);
}

} // namespace fraudlens

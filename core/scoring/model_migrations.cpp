#include "core/scoring/model_migrations.h"

#include "core/scoring/stored_fields.h"
#include "core/scoring/stored_sentences.h"
#include "core/table/table.h"
#include "core/thresholds/ranges.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace fraudlens {
namespace {

using nlohmann::json;

/// Version 1 worked its intervals out from the counts, and stated an unmet goal in words alone.
void addRangesToModel(json& document) {
    document["period"] = "";
    json& promise = document.at("promise");
    if (promise.is_null()) {
        return;
    }
    const Estimate plain = plainEstimate({.tp = promise.at("tp"),
                                          .fp = promise.at("fp"),
                                          .fn = promise.at("fn"),
                                          .negativeWeight = promise.at("negative_weight")});
    const auto goal = document.at("goal").get<std::string>();
    const auto stored = [](const std::optional<Range>& range) {
        return range ? json{{"low", range->low},
                            {"high", range->high},
                            {"clumping", 1},
                            {"window_trials", 0}}
                     : json();
    };
    promise["precision_range"] = stored(plain.precision);
    promise["recall_range"] = stored(plain.recall);
    promise["goal_met"] = goal.empty() ? json() : json(!goal.ends_with("when checked"));
    promise["at_chance"] = false;
}

json singleModelOf(const json& learner, json model) {
    return {{"kind", "model"}, {"learner", learner}, {"encoding", 0U}, {"model", std::move(model)}};
}

/// Version 2 named a blend's members in words.
json memberIdOf(const json& member) {
    if (member.at("name") == "boosting with small trees") {
        return "boosting:leaves=4:rate=0.1";
    }
    return member.at("id") == "extra-trees" ? json("extra-trees:trees=200") : member.at("id");
}

/// Version 2 had one encoding and one model, with any expected loss beside them.
void nestPredictors(json& stored) {
    const auto entry = stored.at("entry").get<std::string>();
    const std::string learner = entry.substr(0, entry.find(':'));
    json predictor;
    if (learner == "auto") {
        predictor["kind"] = "blend";
        for (json& member : stored.at("model").at("members")) {
            predictor["members"].push_back(
                {{"id", memberIdOf(member)},
                 {"weight", member.at("weight")},
                 {"predictor", singleModelOf(member.at("id"), std::move(member.at("model")))}});
        }
    } else {
        predictor = singleModelOf(learner, std::move(stored.at("model")));
    }
    stored["encodings"].push_back(stored.at("inputs"));
    if (const json& loss = stored.at("expected_loss"); !loss.is_null()) {
        stored["encodings"].push_back(loss.at("inputs"));
        predictor = {{"kind", "expected-loss"},
                     {"predictor", std::move(predictor)},
                     {"calibration", loss.at("calibration")},
                     {"encoding", 1U}};
    }
    stored["predictor"] = std::move(predictor);
}

void takeValuesFromSentences(json& stored) {
    const auto goal = stored.at("goal").get<std::string>();
    stored["goal"] = goal.empty() ? json() : json(goalInSentence(goal));

    stored["period"] = daysInSentence(stored.at("period").get<std::string>());
    if (json& promise = stored.at("promise"); !promise.is_null()) {
        promise["validation"] = planInSentence(promise.at("validation").get<std::string>());
    }
}

/// A model goes on reading files by the rules that it was trained with.
void keepReadingRules(json& stored) {
    stored["payments"] = {{"key", ""},
                          {"stated", false},
                          {"status", ""},
                          {"owner", ""},
                          {"later_steps", json::array()}};
    stored.update({{"payment_columns", json::array()},
                   {"folds_lines", false},
                   {"spellings", json::object()}});
    for (json& file : stored.at("second_files")) {
        json& list = file["list"] = {{"keys", json::array()},
                                     {"header", json::array()},
                                     {"verdict", ""},
                                     {"positives", json::array()},
                                     {"others", json::array()},
                                     {"where", ""},
                                     {"date", ""}};
        if (file.at("kind") == "positives") {
            list["keys"].push_back({{"own", file.at("key")},
                                    {"theirs", file.at("their_key")},
                                    {"kind", "text"},
                                    {"by_day", false}});
            list["date"] =
                file.at("columns").size() > 1 ? file["columns"][1].at("their_name") : json("");
        }
    }
    stored["unlabelled"] = "";
    for (json& column : stored.at("columns")) {
        column["folds_addresses"] = false;
    }
    for (const char* role : {"label", "label_time"}) {
        if (!stored.at(role).is_null()) {
            stored[role]["folds_addresses"] = false;
        }
    }
    stored.at("time").update({{"zone", ""}, {"zone_is_place", false}});
    stored["amount_rule"] = AmountRule();
}

/// Version 2 kept only the ends of a range. They stay, and what they imply widens it for a small
/// file.
void keepRanges(json& promise) {
    if (promise.is_null()) {
        return;
    }
    promise.update(
        {{"range_days", nullptr}, {"blocked_tp", 0}, {"blocked_fp", 0}, {"unblocked", nullptr}});
    promise["alert_rate"] =
        Confusion{promise.at("tp"), promise.at("fp"), promise.at("fn"), promise.at("tn")}
            .alertRate();
    for (const char* name : {"precision_range", "recall_range"}) {
        if (json& range = promise.at(name); !range.is_null()) {
            const double low = range.at("low");
            const double high = range.at("high");
            const double middle = (low + high) / 2;
            const double deviation = std::max(high - low, 1e-6) / 2 / normalBound95;
            const BetaShare known =
                BetaShare::of(middle, middle * (1 - middle) / (deviation * deviation));
            range.erase("window_trials");
            range.update({{"hits", known.hits}, {"misses", known.misses}});
        }
    }
}

/// For the model itself, and for its fallback.
void migrateOneFromVersion2(json& stored) {
    nestPredictors(stored);
    stored.update({{"choices", RoleChoices()}, {"review_cost", nullptr}, {"true_share", nullptr}});
    stored.update({{"made_time", ""}, {"where", ""}, {"entry_name", ""}});
    stored.update({{"block_threshold", "none"},
                   {"block_goal", nullptr},
                   {"block_cost", nullptr},
                   {"rules", json::array()},
                   {"rule_columns", json::array()},
                   {"has_decisions", false}});
    keepReadingRules(stored);
    keepRanges(stored.at("promise"));
    takeValuesFromSentences(stored);
}

} // namespace

/// Version 1 took each feature from one column of one file, and its hours by UTC.
void migrateModelFromVersion1(json& document) {
    addRangesToModel(document);
    document.update({{"all_but", false},
                     {"blank_is_negative", false},
                     {"label_is_truth", false},
                     {"label_time", nullptr},
                     {"second_files", json::array()},
                     {"time",
                      {{"date", json::array()},
                       {"clock", json::array()},
                       {"unix_units", 0},
                       {"clock_digits", 0U}}},
                     {"local_clock", false},
                     {"zones", json::object()},
                     {"group", ""},
                     {"amount", ""},
                     {"daily_budget", nullptr},
                     {"day", secondsPerDay},
                     {"history", nullptr},
                     {"calibration", nullptr},
                     {"expected_loss", nullptr}});
    for (json& column : document.at("columns")) {
        column["numeric_codes"] = false;
    }
    if (!document.at("label").is_null()) {
        document["label"]["numeric_codes"] = false;
    }
}

void migrateModelFromVersion2(json& document) {
    if (json& history = document.at("history"); !history.is_null()) {
        history["ids"] = {0U, 0U};
        history.at("plan").update(
            {{"amount_rule", AmountRule()}, {"unreported", Unreported::Negative}});
        for (json& feature : history.at("plan").at("features")) {
            feature["either_side"] = false;
        }
    }
    migrateOneFromVersion2(document);
    if (!document.at("history").is_null() && !document.at("twin").is_null()) {
        migrateOneFromVersion2(document.at("twin"));
    }
}

} // namespace fraudlens

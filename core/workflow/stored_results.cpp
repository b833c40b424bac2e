#include "core/workflow/stored_results.h"

#include "core/archive/arrays.h"
#include "core/base/parallel.h"
#include "core/features/rule_rows.h"
#include "core/scoring/stored_sentences.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace fraudlens {

template <>
struct StoredFields<TimeWindow> {
    static void visit(auto& window, auto field) {
        field("train_start", window.trainStart);
        field("train_end", window.trainEnd);
        field("test_start", window.testStart);
        field("test_end", window.testEnd);
    }
};

template <>
struct StoredFields<Dataset> {
    static void visit(auto& data, auto field) {
        field("label", data.labelColumn);
        field("positive", data.positiveValue);
        field("wording", data.wording);
        field("times_are_dates", data.timesAreDates);
        field("day_length", data.dayLength);
        field("all_labels_in", data.roles.choices.allLabelsIn);
        field("label_delay", data.plan.history.labelDelay);
        field("label_time", data.labelTimeColumn);
        field("amount", data.plan.amount);
        field("unreported", data.plan.history.unreported);
    }
};

template <>
struct StoredFields<Split> {
    static void visit(auto& split, auto field) {
        field("repeat", split.repeat);
        field("fold", split.fold);
        field("inner_part", split.innerPart);
        field("window", split.window);
    }
};

template <>
struct StoredNames<ProtocolCause> {
    static constexpr std::array names{"stated",    "fold-column", "group-label",  "no-dates",
                                      "short-log", "long-log",    "few-positives"};
};

template <>
struct StoredFields<ProtocolReason> {
    static void visit(auto& reason, auto field) {
        field("cause", reason.cause);
        field("days", reason.days);
        field("folds_filled", reason.foldsFilled);
    }
};

template <>
struct StoredFields<SplitPlan> {
    static void visit(auto& plan, auto field) {
        field("validation", plan.validation);
        field("summary", plan.summary);
        field("reason", plan.reason);
        field("by_default", plan.byDefault);
        field("reported", plan.reportedCount);
    }
};

namespace {

using nlohmann::json;

std::vector<Row> readRows(ArrayReader& arrays, const json& place, const Dataset& data) {
    std::vector<Row> rows = arrays.read<Row>(place);
    requireSound((rows.empty() || rows.back() < data.labels.size()) &&
                     std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end(),
                 "row numbers are out of order");
    return rows;
}

json storeData(const Dataset& data, std::string& arrays) {
    json stored = data;
    stored["name"] = data.table->name;
    stored["where"] = data.where;
    stored["new_columns"] = data.roles.choices.newColumns;
    stored["fingerprint"] = data.table->fingerprint;
    stored["decimal"] = data.table->resolved.decimal;
    stored["date_order"] = data.table->resolved.dateOrder;
    stored["features"] = json::array();
    for (const Feature& feature : data.features) {
        stored["features"].push_back(
            {{"name", feature.spec.name}, {"category", feature.isCategory()}});
    }
    stored["labels"] = storeArray(data.labels, arrays);
    stored["rows"] = storeArray(data.rows, arrays);
    stored["amounts"] = storeArray(data.amounts, arrays);
    stored["times"] = storeArray(data.times, arrays);
    stored["groups"] = storeArray(data.groups, arrays);
    stored["copies"] =
        storeArray(data.copies.surplus > 0 ? data.copies.firstOf : std::vector<Row>(), arrays);
    stored["other_owners"] = json::array();
    for (const std::vector<std::uint32_t>& owners : data.otherOwners) {
        stored["other_owners"].push_back(storeArray(owners, arrays));
    }
    stored["given_folds"] = storeArray(data.givenFolds, arrays);
    return stored;
}

/// A rule that cannot be tested on this data is stored as null.
json storeRuleRows(const Dataset& data, std::span<const PolicyRule> rules, std::string& arrays) {
    json stored = json::array();
    for (const PolicyRule& rule : rules) {
        json rows;
        try {
            rows = storeArray(ruleRows(data, rule.condition).rows(), arrays);
        } catch (const InputError&) {
            rows = nullptr;
        }
        stored.push_back({{"condition", rule.condition}, {"rows", std::move(rows)}});
    }
    return stored;
}

Dataset readData(const json& stored, ArrayReader& arrays) {
    auto data = stored.get<Dataset>();
    data.where = stored.at("where").get<std::string>();
    readStored(stored.at("new_columns"), data.roles.choices.newColumns);
    data.labels = arrays.read<std::uint8_t>(stored.at("labels"));
    data.rows = readRows(arrays, stored.at("rows"), data);
    data.positives = static_cast<std::size_t>(std::ranges::count(data.labels, 1));
    data.groups = arrays.read<std::uint32_t>(stored.at("groups"));
    data.givenFolds = arrays.read<std::uint32_t>(stored.at("given_folds"));
    const auto table = std::make_shared<Table>(
        Table{.name = stored.at("name").get<std::string>(),
              .rowCount = data.labels.size(),
              .columns = {{.name = "amount", .numbers = arrays.read<double>(stored.at("amounts"))},
                          {.name = "time", .numbers = arrays.read<double>(stored.at("times"))}},
              .fingerprint = stored.at("fingerprint").get<std::string>()});
    readStored(stored.at("decimal"), table->resolved.decimal);
    readStored(stored.at("date_order"), table->resolved.dateOrder);
    data.table = table;
    data.amounts = table->columns[0].numbers.doubles();
    data.times = table->columns[1].numbers.doubles();
    for (const json& feature : stored.at("features")) {
        data.features.push_back(
            {.spec = {.name = feature.at("name").get<std::string>(),
                      .kind = feature.at("category").get<bool>() ? FeatureKind::Category
                                                                 : FeatureKind::Number}});
    }
    requireSound(!data.rows.empty() && std::ranges::max(data.labels) <= 1,
                 "a label is neither 0 nor 1");
    requireSound(data.dayLength.value_or(1) > 0, "a day has no length");
    for (const std::size_t size : {data.amounts.size(), data.times.size(), data.groups.size()}) {
        requireSound(size == 0 || size == data.labels.size(), "columns differ in length");
    }
    const auto areOwners = [&](std::span<const std::uint32_t> owners) {
        return owners.size() == data.labels.size() && std::ranges::max(owners) < owners.size();
    };
    for (const json& owners : stored.at("other_owners")) {
        data.otherOwners.push_back(arrays.read<std::uint32_t>(owners));
    }
    data.storedRules.emplace();
    for (const json& rule : stored.at("rules")) {
        if (!rule.at("rows").is_null()) {
            data.storedRules->try_emplace(rule.at("condition"), data.labels.size(),
                                          readRows(arrays, rule.at("rows"), data));
        }
    }
    data.copies.firstOf = arrays.read<Row>(stored.at("copies"));
    for (Row row = 0; row < data.copies.firstOf.size(); ++row) {
        data.copies.surplus += data.copies.firstOf[row] != row ? 1 : 0;
    }
    requireSound((data.units().empty() || areOwners(data.units())) &&
                     std::ranges::all_of(data.otherOwners, areOwners),
                 "a group is out of range");
    requireSound(std::ranges::none_of(data.times, [](double time) { return std::isinf(time); }),
                 "a time is infinite");
    placeOnDays(data);
    return data;
}

json storePlan(const SplitPlan& plan, std::string& arrays) {
    json stored = plan;
    const std::vector<Row>* pool = nullptr;
    for (const Split& split : plan.splits) {
        json& entry = stored["splits"].emplace_back(split);
        entry["test"] = storeArray(split.test, arrays);
        entry["lead_in"] = storeArray(split.leadIn, arrays);
        const bool samePool = std::exchange(pool, split.pool.get()) == split.pool.get();
        entry["pool"] = samePool ? json() : storeArray(*pool, arrays);
    }
    return stored;
}

SplitPlan readPlan(const json& stored, const Dataset& data, ArrayReader& arrays) {
    auto plan = stored.get<SplitPlan>();
    std::shared_ptr<const std::vector<Row>> pool;
    for (const json& entry : stored.at("splits")) {
        if (!pool || !entry.at("pool").is_null()) {
            pool =
                std::make_shared<const std::vector<Row>>(readRows(arrays, entry.at("pool"), data));
        }
        Split& split = plan.splits.emplace_back(
            makeSplit(data, pool, readRows(arrays, entry.at("test"), data)));
        entry.get_to(split);
        split.leadIn = readRows(arrays, entry.at("lead_in"), data);
        requireSound(split.holdsOfEachClass(1) && (!split.window || data.timeline) &&
                         (split.innerPart == 0) == (plan.splits.size() <= plan.reportedCount),
                     "a split is impossible");
    }
    const bool hasWindows = plan.method().testsLaterRows();
    requireSound(plan.reportedCount <= std::min<std::size_t>(plan.splits.size(), mostSplits) &&
                     !plan.firstRepeat().empty() && (!hasWindows || plan.validation.days),
                 "its splits are incomplete");
    for (std::size_t index = 0; index < plan.splits.size(); ++index) {
        const Split& split = plan.splits[index];
        requireSound(split.fold < plan.firstRepeat().size() &&
                         (index >= plan.firstRepeat().size() ||
                          (split.fold == index && split.repeat == 0)) &&
                         (index >= plan.reportedCount || split.window.has_value() == hasWindows),
                     "its folds are out of order");
    }
    return plan;
}

bool hasCategories(const json& data) {
    return std::ranges::any_of(data.at("features"),
                               [](const json& one) { return one.at("category") == true; });
}

json storeModelResult(const ModelResult& result, std::string& arrays) {
    json stored = storeEntry(result.entry);
    stored["failure"] = result.failure;
    for (const auto& fold : result.folds) {
        stored["folds"].push_back(
            fold ? json{{"scores", storeArray(fold->scores, arrays)}, {"seconds", fold->seconds}}
                 : json());
    }
    return stored;
}

ModelResult readModelResult(const json& stored, const Results& results, ArrayReader& arrays) {
    ModelResult result = emptyResult(*results.plan, readEntry(stored));
    stored.at("failure").get_to(result.failure);
    const json& folds = stored.at("folds");
    std::vector<std::vector<double>> ofFolds(result.folds.size());
    for (std::size_t index = 0; index < ofFolds.size(); ++index) {
        if (!folds.at(index).is_null()) {
            ofFolds[index] = arrays.read<double>(folds[index].at("scores"));
        }
    }
    parallelFor(ofFolds.size(), [&](std::size_t index) {
        const json& fold = folds[index];
        if (fold.is_null()) {
            return;
        }
        const Split& split = results.plan->splits[index];
        std::vector<double>& scores = ofFolds[index];
        requireSound(
            scores.size() == split.test.size() + split.leadIn.size() &&
                std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }),
            "scores are missing");
        result.folds[index] = makeFoldResult(*results.data, split, std::move(scores),
                                             fold.at("seconds").get<double>());
    });
    return result;
}

} // namespace

json storeEntry(const Entry& entry) {
    json stored{{"entry", entry.id}};
    if (entry.isRule()) {
        stored["rule"] = {{"name", entry.name}, {"chosen_on_all_rows", entry.chosenOnAllRows}};
    }
    return stored;
}

Entry readEntry(const json& stored) {
    const auto id = stored.at("entry").get<std::string>();
    if (!stored.contains("rule")) {
        return parseEntry(id);
    }
    Entry rule = ruleEntry(id);
    stored.at("rule").at("name").get_to(rule.name);
    stored.at("rule").at("chosen_on_all_rows").get_to(rule.chosenOnAllRows);
    return rule;
}

json storeResults(const Results& results, std::span<const PolicyRule> rules, std::string& arrays) {
    json stored{
        {"asked", results.asked}, {"superseded", results.superseded}, {"models", json::array()}};
    stored["data"] = storeData(*results.data, arrays);
    stored["data"]["rules"] = storeRuleRows(*results.data, rules, arrays);
    stored["plan"] = storePlan(*results.plan, arrays);
    for (const ModelResult& result : results.models) {
        stored["models"].push_back(storeModelResult(result, arrays));
    }
    return stored;
}

Results readResults(const json& stored, std::string_view arrays) {
    ArrayReader reader(arrays);
    Results results{.data = std::make_shared<const Dataset>(readData(stored.at("data"), reader)),
                    .asked = stored.at("asked").get<Validation>(),
                    .superseded = stored.at("superseded")};
    results.plan =
        std::make_shared<const SplitPlan>(readPlan(stored.at("plan"), *results.data, reader));
    for (const json& model : stored.at("models")) {
        results.models.push_back(readModelResult(model, results, reader));
    }
    return results;
}

void migrateResultsFromVersion1(json& stored) {
    json& data = stored.at("data");
    data["all_labels_in"] = false;
    data["label_time"] = "";
    data["label_delay"] = defaultLabelDelay;
    data["copies"] = {0U, 0U};
    data["other_owners"] = json::array();
    stored.at("plan")["by_default"] = false;
    for (json& split : stored.at("plan").at("splits")) {
        split["lead_in"] = {0U, 0U};
    }
    // Version 1 dealt the inner splits of categories and of `top` by hash, and cut XGBoost's bins
    // evenly.
    stored["superseded"] =
        hasCategories(data) || std::ranges::any_of(stored.at("models"), [](const json& model) {
            const Entry entry = parseEntry(model.at("entry").get<std::string>());
            return entry.model == "xgboost" || entry.topFeatures != 0;
        });
}

void migrateResultsFromVersion2(json& stored) {
    stored.at("data").update({{"amount", ""},
                              {"unreported", Unreported::Negative},
                              {"new_columns", json::array()},
                              {"rules", json::array()},
                              {"where", ""}});
    // Its blend found no features and weighed its members otherwise, its boosting drew other rows,
    // and each model dealt its own inner splits for categories.
    if (hasCategories(stored.at("data")) ||
        std::ranges::any_of(stored.at("models"), [](const json& model) {
            const Entry entry = parseEntry(model.at("entry").get<std::string>());
            return entry.spec().blends || entry.model == "boosting";
        })) {
        stored["superseded"] = true;
    }
    json& plan = stored.at("plan");
    plan["summary"] = planInSentence(plan.at("description").get<std::string>());
    plan["reason"] = reasonInSentence(plan.at("reason").get<std::string>());
}

} // namespace fraudlens

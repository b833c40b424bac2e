#include "core/scoring/model_file.h"

#include "core/features/new_columns.h"
#include "core/fitting/stored_predictor.h"
#include "core/ledger/listed_values.h"
#include "core/scoring/model_migrations.h"
#include "core/scoring/saved_rules.h"
#include "core/scoring/stored_fields.h"
#include "core/scoring/stored_history.h"
#include "core/table/expression_text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fraudlens {

template <>
struct StoredFields<ColumnSpec> {
    static void visit(auto& column, auto field) {
        field("name", column.name);
        field("kind", column.kind);
        field("truth_words", column.truthWords);
        field("numeric_codes", column.numericCodes);
        field("folds_addresses", column.foldsAddresses);
    }
};

template <>
struct StoredFields<ColumnSpelling> {
    static void visit(auto& spelling, auto field) {
        field("second_reading", spelling.secondReading);
        field("strays", spelling.strays);
        field("padded_codes", spelling.paddedCodes);
    }
};

template <>
struct StoredNames<Addition::Kind> {
    static constexpr std::array names{"lookup", "positives"};
};

template <>
struct StoredFields<Addition::AddedColumn> {
    static void visit(auto& column, auto field) {
        field("name", column.name);
        field("their_name", column.theirName);
    }
};

template <>
struct StoredFields<KeyPair> {
    static void visit(auto& key, auto field) {
        field("own", key.own);
        field("theirs", key.theirs);
        field("kind", key.kind);
        field("by_day", key.byDay);
    }
};

template <>
struct StoredFields<ListRule> {
    static void visit(auto& rule, auto field) {
        field("keys", rule.keys);
        field("header", rule.header);
        field("verdict", rule.verdict);
        field("positives", rule.positives);
        field("others", rule.others);
        field("where", rule.where);
        field("date", rule.date);
    }
};

template <>
struct StoredFields<PaymentRule> {
    static void visit(auto& rule, auto field) {
        field("key", rule.key);
        field("stated", rule.stated);
        field("status", rule.status);
        field("owner", rule.owner);
        field("later_steps", rule.laterSteps);
    }
};

template <>
struct StoredFields<Addition> {
    static void visit(auto& addition, auto field) {
        field("kind", addition.kind);
        field("file", addition.file);
        field("key", addition.key);
        field("their_key", addition.theirKey);
        field("columns", addition.columns);
        field("list", addition.list);
    }
};

template <>
struct StoredFields<TimeParts> {
    static void visit(auto& time, auto field) {
        field("date", time.date);
        field("clock", time.clock);
        field("unix_units", time.unixUnits);
        field("clock_digits", time.clockDigits);
        field("zone", time.zone);
        field("zone_is_place", time.zoneIsPlace);
    }
};

template <>
struct StoredFields<FeatureProfile> {
    static void visit(auto& profile, auto field) {
        field("feature", profile.feature);
        field("cuts", profile.cuts);
        field("levels", profile.levels);
        field("shares", profile.shares);
    }
};

template <>
struct StoredFields<Range> {
    static void visit(auto& range, auto field) {
        field("low", range.low);
        field("high", range.high);
        field("clumping", range.clumping);
        field("hits", range.known.hits);
        field("misses", range.known.misses);
    }
};

template <>
struct StoredFields<Estimate> {
    static void visit(auto& estimate, auto field) {
        field("tp", estimate.counts.tp);
        field("fp", estimate.counts.fp);
        field("fn", estimate.counts.fn);
        field("tn", estimate.counts.tn);
        field("blocked_tp", estimate.counts.blockedTp);
        field("blocked_fp", estimate.counts.blockedFp);
        field("negative_weight", estimate.counts.negativeWeight);
        field("precision_range", estimate.precision);
        field("recall_range", estimate.recall);
        field("range_days", estimate.rangeDays);
    }
};

template <>
struct StoredFields<Promise> {
    static void visit(auto& promise, auto field) {
        StoredFields<Estimate>::visit(promise, field);
        field("validation", promise.validation);
        field("average_precision", promise.averagePrecision);
        field("average_precision_std", promise.averagePrecisionStd);
        field("checked", promise.checked);
        field("goal_met", promise.goalMet);
        field("at_chance", promise.atChance);
        field("alert_rate", promise.alertRate);
        field("unblocked", promise.unblocked);
    }
};

template <>
struct StoredFields<TrainedModel> {
    static void visit(auto& model, auto field) {

        field("rules", model.rules);
        field("has_decisions", model.hasDecisions);
        field("promise", model.promise);
        field("calibration", model.calibration);

        field("columns", model.columns);
        field("label", model.label);
        field("positive", model.labelRule.value);
        field("all_but", model.labelRule.allBut);
        field("blank_is_negative", model.labelRule.blankIsNegative);
        field("label_is_truth", model.labelRule.truth);
        field("unlabelled", model.labelRule.unlabelled);
        field("label_time", model.labelTime);
        field("group", model.group);
        field("amount", model.plan.amount);
        field("amount_rule", model.plan.amountRule);
        field("daily_budget", model.dailyBudget);
        field("day", model.plan.history.day);
        field("second_files", model.additions);
        field("payments", model.payments);
        field("payment_columns", model.paymentColumns);
        field("folds_lines", model.foldsLines);
        field("spellings", model.spellings);
        field("time", model.plan.time);
        field("made_time", model.plan.madeTime);
        field("local_clock", model.plan.localClock);
        field("zones", model.zones);
        field("decimal", model.usual.decimal);
        field("date_order", model.usual.dateOrder);
        field("choices", model.choices);
        field("review_cost", model.reviewCost);
        field("block_cost", model.blockCost);
        field("true_share", model.trueShare);
        field("profiles", model.profiles);
        field("wording", model.wording);
        field("trained_on", model.trainedOn);
        field("where", model.where);
        field("period", model.period);
        field("training_fingerprint", model.trainingFingerprint);
        field("training_rows", model.trainingRows);
    }
};

namespace {

constexpr std::array<Migration, 2> modelMigrations{migrateModelFromVersion1,
                                                   migrateModelFromVersion2};
constexpr FileFormat modelFormat{"model", modelMigrations};

void checkFeature(const FeatureSpec& feature, const TrainedModel& model) {
    requireSound(feature.kind != FeatureKind::History ||
                     std::ranges::count(model.plan.history.features, feature.column,
                                        &HistoryFeature::name) == 1,
                 "an input has no history");
    requireSound(!traitsOf(feature.kind).needsEventTime || !model.plan.time.date.empty(),
                 "an input has no time");
}

void checkPromise(const Estimate& promise) {
    for (const std::optional<Range>& range : {promise.precision, promise.recall}) {
        requireSound(!range ||
                         (range->known.hits > 0 && range->known.misses > 0 && range->clumping >= 1),
                     "a promised range is impossible");
    }
}

void checkColumns(const TrainedModel& model) {
    std::vector<std::string> names = model.plan.columnsFor(model.inputs());
    for (const Addition& addition : model.additions) {
        std::ranges::transform(addition.columns, std::back_inserter(names),
                               &Addition::AddedColumn::name);
    }
    for (const std::string& name : names) {
        requireSound(std::ranges::count(model.columns, name, &ColumnSpec::name) == 1,
                     "an input has no column");
    }
    requireSound(std::abs(model.plan.amountRule.unit) >= 1 &&
                     std::abs(model.plan.history.amountRule.unit) >= 1,
                 "its amounts have no unit");
    requireSound(model.plan.history.day > 0, "a day has no length");
    const std::size_t dateParts = model.plan.time.date.size();
    requireSound(dateParts == 1 || dateParts == 3 || (dateParts == 0 && !model.history),
                 "its time is incomplete");
    const std::vector<std::string> ofHistory =
        model.plan.columnsFor(std::array{FeatureSpec{.kind = FeatureKind::History}});
    for (const std::string& name : ofHistory) {
        requireSound(!model.history ||
                         std::ranges::count(model.columns, name, &ColumnSpec::name) == 1,
                     "its history has no column");
    }
    for (const ColumnSpec& column : model.columns) {
        const bool holdsNumbers = column.name == model.plan.history.amount ||
                                  (dateParts == 1 && column.name == model.plan.time.date[0]);
        requireSound(!holdsNumbers || column.kind == ColumnKind::Number ||
                         column.kind == ColumnKind::DateTime,
                     "its time or amount is text");
    }
    requireSound(!model.labelTime || model.labelTime->kind == ColumnKind::Number ||
                     model.labelTime->kind == ColumnKind::DateTime,
                 "its label's time is text");
}

void checkModel(const TrainedModel& model) {
    for (const FeatureSpec& feature : model.fitted->features()) {
        checkFeature(feature, model);
    }
    requireSound(!model.calibration || model.calibration->isSound(),
                 "its probabilities are impossible");
    checkColumns(model);
    if (model.promise) {
        checkPromise(*model.promise);
        checkPromise(model.promise->observable());
    }
    for (const ColumnSpec& column : model.columns) {
        requireSound(column.truthWords.size() % 2 == 0, "a truth word is missing");
    }
    requireSound(!model.label || model.label->truthWords.size() % 2 == 0,
                 "a truth word is missing");
    requireSound(std::ranges::equal(model.fitted->features(), model.profiles, {}, {},
                                    &FeatureProfile::feature),
                 "its profiles do not fit its inputs");
    for (const FeatureProfile& profile : model.profiles) {
        requireSound(profile.shares.size() == profile.binCount(), "a profile is incomplete");
    }
}

nlohmann::json storeOne(const TrainedModel& model) {
    nlohmann::json stored = model;
    stored["entry"] = entryText(model.entry);
    stored["entry_name"] = model.entry.name;
    stored["goal"] = storedGoal(model.goal);
    stored["block_goal"] = storedGoal(model.blockGoal);
    stored["threshold"] = storedThreshold(model.policy.threshold);
    stored["block_threshold"] = storedThreshold(model.policy.blockThreshold);
    stored["rule_columns"] = nlohmann::json::array();
    for (const ComputedColumn& column : model.plan.computed) {
        if (isRuleColumn(column.name)) {
            stored["rule_columns"].push_back(
                NewColumn{column.name, textOf(column.expression, Quoting::Always)});
        }
    }
    Encodings encodings;
    stored["predictor"] = model.fitted->save(encodings);
    stored["encodings"] = encodings.save();
    return stored;
}

/// Reads the formulas against the names and kinds of the model's columns.
void readComputedColumns(TrainedModel& model, std::span<const NewColumn> ruleColumns) {
    FeaturePlan& plan = model.plan;
    requireSound(plan.madeTime.empty() || !plan.time.date.empty(), "its time is incomplete");
    Table header;
    for (const ColumnSpec& column : model.columns) {
        header.columns.add(
            {.name = column.name, .kind = column.kind, .numericCodes = column.numericCodes});
    }
    Table derived;
    for (const HistoryFeature& feature : plan.history.features) {
        derived.columns.add({.name = feature.name});
    }
    if (!plan.madeTime.empty()) {
        derived.columns.add({.name = plan.madeTime, .kind = ColumnKind::DateTime});
    }
    for (const auto& [name, formula] : model.choices.newColumns) {
        requireSound(!header.find(name) && !derived.find(name), "a new column's name is taken");
        const Expression expression = parseFormula({header, &derived, false}, formula);
        plan.computed.push_back({name, expression});
        derived.columns.add({.name = name,
                             .kind = expression.type == ValueType::Text ? ColumnKind::Category
                                                                        : ColumnKind::Number});
    }
    FilterScope scope{header, &derived, false};
    scope.lists = [&lists = model.choices.lists](const ValueList::Source& source) {
        const auto list = std::ranges::find(lists, source, &ValueList::source);
        requireSound(list != lists.end() &&
                         (list->since.empty() || list->since.size() == list->values.size()),
                     "a rule's list is missing");
        return *list;
    };
    for (const auto& [name, condition] : ruleColumns) {
        plan.computed.push_back({name, parseCondition(scope, condition)});
    }
    requireSound(model.rules.size() <= Rulings::mostRules &&
                     std::ranges::all_of(model.rules,
                                         [&](const PolicyRule& rule) {
                                             return plan.findComputed(
                                                        ruleFeature(rule.condition).column) !=
                                                    nullptr;
                                         }),
                 "a rule is missing");
}

void readOne(const nlohmann::json& stored, TrainedModel& model) {
    stored.get_to(model);
    readComputedColumns(model, stored.at("rule_columns").get<std::vector<NewColumn>>());
    const Encodings encodings(stored.at("encodings"), model.plan.history, model.wording);
    model.fitted = PredictorReader{encodings}.load(stored.at("predictor"));
    for (FeatureProfile& profile : model.profiles) {
        restoreMeasure(profile.feature, model.plan.history, model.wording);
    }
    checkModel(model);
    model.goal = readGoal(stored.at("goal"));
    model.blockGoal = readGoal(stored.at("block_goal"));
    model.policy = {readThreshold(stored.at("threshold")),
                    readThreshold(stored.at("block_threshold"))};
    const auto entry = stored.at("entry").get<std::string>();
    model.entry =
        stored.at("predictor").at("kind") == "rule" ? ruleEntry(entry) : parseEntry(entry);
    model.entry.name = stored.at("entry_name");
}

} // namespace

Package packModel(const TrainedModel& model) {
    Package package;
    nlohmann::json document = startDocument(modelFormat);
    document.update(storeOne(model));
    document["history"] = nullptr;
    if (model.history) {
        document["history"] = storeHistory(model.plan.history, *model.history, package.arrays);
        document["twin"] = model.twin ? storeOne(*model.twin) : nlohmann::json();
    }
    package.document = documentText(document);
    return package;
}

TrainedModel unpackModel(const Package& package, std::string_view name) {
    TrainedModel model;
    readDocument(package, name, modelFormat, [&](const nlohmann::json& document) {
        if (const nlohmann::json& history = document.at("history"); !history.is_null()) {
            model.history = std::make_shared<const KeptHistory>(
                readHistory(history, package.arrays, model.plan.history));
        }
        if (model.history && !document.at("twin").is_null()) {
            const auto twin = std::make_shared<TrainedModel>();
            readOne(document.at("twin"), *twin);
            model.twin = twin;
        }
        readOne(document, model);
    });
    return model;
}

void saveModel(const Destination& destination, const TrainedModel& model,
               const std::stop_token& stop) {
    writePackage(destination, packModel(model), stop);
}

TrainedModel loadModel(const std::filesystem::path& path, const std::stop_token& stop) {
    return unpackModel(readPackage(path, "model", stop), path.string());
}

TrainedModel withNewerLists(TrainedModel model, std::span<const std::filesystem::path> files) {
    if (files.empty()) {
        return model;
    }
    std::vector<ValueList>& lists = model.choices.lists;
    for (const std::filesystem::path& file : files) {
        const auto isReplaced = [&](const ValueList& list) {
            return std::filesystem::path(list.source.file).filename() == file.filename();
        };
        if (std::ranges::none_of(lists, isReplaced)) {
            throw InputError("No rule of this model tests a list named " +
                             file.filename().string() +
                             ". A newer list must have the name of the one that it replaces.");
        }
        for (ValueList& list : lists | std::views::filter(isReplaced)) {
            const ValueList::Source source = list.source;
            list = readValueList({file.string(), source.column, source.term}, {}, model.usual);
            list.source = source;
        }
    }
    if (model.twin) {
        const auto twin = std::make_shared<TrainedModel>(*model.twin);
        twin->choices.lists = lists;
        model.twin = twin;
    }
    // Reading it again puts the values into its rules.
    return unpackModel(packModel(model), "The model");
}

} // namespace fraudlens

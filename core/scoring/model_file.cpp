#include "core/scoring/model_file.h"

#include "core/fitting/encode.h"
#include "core/learn/catalogue.h"
#include "core/scoring/stored_fields.h"
#include "core/scoring/stored_history.h"

#include <algorithm>

namespace fraudlens {

template <>
struct StoredNames<FeatureKind> {
    static constexpr std::array names{"number",      "category",     "hour",   "weekday",
                                      "days-before", "years-before", "history"};
};
template <>
struct StoredNames<InputKind> {
    static constexpr std::array names{"value", "is-missing", "is-level", "level-value"};
};

template <>
struct StoredFields<FeatureSpec> {
    static void visit(auto& feature, auto field) {
        field("name", feature.name);
        field("column", feature.column);
        field("kind", feature.kind);
        field("title", feature.title);
        field("phrase", feature.phrase);
    }
};

template <>
struct StoredFields<Input> {
    static void visit(auto& input, auto field) {
        field("feature", input.feature);
        field("kind", input.kind);
        field("fill", input.fill);
        field("levels", input.levels);
        field("level_values", input.levelValues);
    }
};

template <>
struct StoredFields<ColumnSpec> {
    static void visit(auto& column, auto field) {
        field("name", column.name);
        field("kind", column.kind);
        field("truth_words", column.truthWords);
        field("numeric_codes", column.numericCodes);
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
struct StoredFields<Addition> {
    static void visit(auto& addition, auto field) {
        field("kind", addition.kind);
        field("file", addition.file);
        field("key", addition.key);
        field("their_key", addition.theirKey);
        field("columns", addition.columns);
    }
};

template <>
struct StoredFields<TimeParts> {
    static void visit(auto& time, auto field) {
        field("date", time.date);
        field("clock", time.clock);
        field("unix_units", time.unixUnits);
        field("clock_digits", time.clockDigits);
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
struct StoredFields<Calibration> {
    static void visit(auto& calibration, auto field) {
        field("scores", calibration.scores);
        field("probabilities", calibration.probabilities);
        field("share", calibration.share);
    }
};

template <>
struct StoredFields<ExpectedLoss> {
    static void visit(auto& loss, auto field) {
        field("calibration", loss.calibration);
        field("inputs", loss.inputs);
    }
};

template <>
struct StoredFields<Range> {
    static void visit(auto& range, auto field) {
        field("low", range.low);
        field("high", range.high);
        field("clumping", range.clumping);
        field("window_trials", range.windowTrials);
    }
};

template <>
struct StoredFields<Promise> {
    static void visit(auto& promise, auto field) {
        field("validation", promise.validation);
        field("average_precision", promise.averagePrecision);
        field("average_precision_std", promise.averagePrecisionStd);
        field("tp", promise.counts.tp);
        field("fp", promise.counts.fp);
        field("fn", promise.counts.fn);
        field("tn", promise.counts.tn);
        field("negative_weight", promise.counts.negativeWeight);
        field("checked", promise.checked);
        field("precision_range", promise.precision);
        field("recall_range", promise.recall);
        field("goal_met", promise.goalMet);
        field("at_chance", promise.atChance);
    }
};

template <>
struct StoredFields<TrainedModel> {
    static void visit(auto& model, auto field) {
        field("inputs", model.fitted.inputs);
        field("goal", model.goal);
        field("promise", model.promise);
        field("calibration", model.calibration);
        field("expected_loss", model.fitted.loss);
        field("columns", model.columns);
        field("label", model.label);
        field("positive", model.labelRule.value);
        field("all_but", model.labelRule.allBut);
        field("blank_is_negative", model.labelRule.blankIsNegative);
        field("label_is_truth", model.labelRule.truth);
        field("label_time", model.labelTime);
        field("group", model.group);
        field("amount", model.amount);
        field("daily_budget", model.dailyBudget);
        field("day", model.plan.history.day);
        field("second_files", model.additions);
        field("time", model.plan.time);
        field("local_clock", model.plan.localClock);
        field("zones", model.zones);
        field("decimal", model.usual.decimal);
        field("date_order", model.usual.dateOrder);
        field("profiles", model.profiles);
        field("wording", model.wording);
        field("trained_on", model.trainedOn);
        field("period", model.period);
        field("training_fingerprint", model.trainingFingerprint);
        field("training_rows", model.trainingRows);
    }
};

namespace {

/// Version 1 worked its intervals out from the counts, and stated an unmet goal in words alone.
void addRangesToModel(nlohmann::json& document) {
    document["period"] = "";
    nlohmann::json& promise = document.at("promise");
    if (promise.is_null()) {
        return;
    }
    const Estimate plain = plainEstimate({.tp = promise.at("tp"),
                                          .fp = promise.at("fp"),
                                          .fn = promise.at("fn"),
                                          .negativeWeight = promise.at("negative_weight")});
    const auto goal = document.at("goal").get<std::string>();
    promise["precision_range"] = plain.precision;
    promise["recall_range"] = plain.recall;
    promise["goal_met"] =
        goal.empty() ? nlohmann::json() : nlohmann::json(!goal.ends_with("when checked"));
    promise["at_chance"] = false;
}

/// Version 1 took each feature from one column of one file, and its hours by UTC.
void migrateModelFromVersion1(nlohmann::json& document) {
    addRangesToModel(document);
    document.update({{"all_but", false},
                     {"blank_is_negative", false},
                     {"label_is_truth", false},
                     {"label_time", nullptr},
                     {"second_files", nlohmann::json::array()},
                     {"time", TimeParts()},
                     {"local_clock", false},
                     {"zones", nlohmann::json::object()},
                     {"group", ""},
                     {"amount", ""},
                     {"daily_budget", nullptr},
                     {"day", secondsPerDay},
                     {"history", nullptr},
                     {"calibration", nullptr},
                     {"expected_loss", nullptr}});
    for (const char* list : {"inputs", "profiles"}) {
        for (nlohmann::json& one : document.at(list)) {
            one.at("feature").update({{"title", ""}, {"phrase", ""}});
        }
    }
    for (nlohmann::json& column : document.at("columns")) {
        column["numeric_codes"] = false;
    }
    if (!document.at("label").is_null()) {
        document["label"]["numeric_codes"] = false;
    }
}

constexpr std::array<Migration, 1> modelMigrations{migrateModelFromVersion1};
constexpr FileFormat modelFormat{"model", modelMigrations};

void checkInput(const Input& input, const TrainedModel& model) {
    const FeatureKind kind = input.feature.kind;
    const bool coded = input.kind == InputKind::IsLevel || input.kind == InputKind::LevelValue;
    requireSound(coded == (kind == FeatureKind::Category), "an input does not fit its column");
    requireSound(kind != FeatureKind::History ||
                     std::ranges::count(model.plan.history.features, input.feature.column,
                                        &HistoryFeature::name) == 1,
                 "an input has no history");
    requireSound(kind < FeatureKind::DaysBefore || !model.plan.time.date.empty(),
                 "an input has no time");
    requireSound(input.kind == InputKind::IsLevel
                     ? input.levels.size() == 1 || input.levels.size() == 2
                     : input.levels.size() == input.levelValues.size(),
                 "an input's levels are incomplete");
}

void checkColumns(const TrainedModel& model) {
    std::vector<std::string> names = model.plan.columnsFor(model.fitted.features());
    for (const Addition& addition : model.additions) {
        std::ranges::transform(addition.columns, std::back_inserter(names),
                               &Addition::AddedColumn::name);
    }
    for (const std::string& name : names) {
        requireSound(std::ranges::count(model.columns, name, &ColumnSpec::name) == 1,
                     "an input has no column");
    }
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
    requireSound(!model.fitted.inputs.empty(), "it has no inputs");
    for (const Input& input : model.fitted.inputs) {
        checkInput(input, model);
    }
    if (const auto& loss = model.fitted.loss) {
        requireSound(loss->calibration.isSound() && !loss->inputs.empty(),
                     "its expected loss is incomplete");
        std::ranges::for_each(loss->inputs, [&](const Input& input) { checkInput(input, model); });
    }
    requireSound(!model.calibration || model.calibration->isSound(),
                 "its probabilities are impossible");
    checkColumns(model);
    for (const ColumnSpec& column : model.columns) {
        requireSound(column.truthWords.size() % 2 == 0, "a truth word is missing");
    }
    requireSound(!model.label || model.label->truthWords.size() % 2 == 0,
                 "a truth word is missing");
    requireSound(std::ranges::equal(model.fitted.features(), model.profiles, {}, {},
                                    &FeatureProfile::feature),
                 "its profiles do not fit its inputs");
    for (const FeatureProfile& profile : model.profiles) {
        requireSound(profile.shares.size() == profile.binCount(), "a profile is incomplete");
    }
}

nlohmann::json storeOne(const TrainedModel& model) {
    nlohmann::json stored = model;
    stored["entry"] = entryText(model.entry);
    stored["threshold"] = storedThreshold(model.threshold);
    stored["model"] = model.fitted.model->save();
    return stored;
}

void readOne(const nlohmann::json& stored, TrainedModel& model) {
    stored.get_to(model);
    checkModel(model);
    model.threshold = readThreshold(stored.at("threshold"));
    model.entry = parseEntry(stored.at("entry").get<std::string>());
    model.fitted.model =
        modelSpec(model.entry.model).load(stored.at("model"), model.fitted.inputs.size());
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

} // namespace fraudlens

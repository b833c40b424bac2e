#include "core/scoring/model_file.h"

#include "core/fitting/encode.h"
#include "core/learn/catalogue.h"
#include "core/scoring/stored_fields.h"

namespace fraudlens {

template <>
struct StoredNames<FeatureKind> {
    static constexpr std::array names{"number", "category", "hour", "weekday"};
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
        field("columns", model.columns);
        field("label", model.label);
        field("positive", model.positiveValue);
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

constexpr std::array<Migration, 1> modelMigrations{addRangesToModel};
constexpr FileFormat modelFormat{"model", modelMigrations};

void checkInput(const Input& input, std::span<const ColumnSpec> columns) {
    const auto column = std::ranges::find(columns, input.feature.column, &ColumnSpec::name);
    requireSound(column != columns.end(), "an input has no column");
    const FeatureKind kind = input.feature.kind;
    const bool coded = input.kind == InputKind::IsLevel || input.kind == InputKind::LevelValue;
    const bool fromClock = kind == FeatureKind::Hour || kind == FeatureKind::Weekday;
    requireSound(coded == (kind == FeatureKind::Category) &&
                     (!fromClock || column->kind == ColumnKind::DateTime),
                 "an input does not fit its column");
    requireSound(input.kind == InputKind::IsLevel ? input.levels.size() == 1
                                                  : input.levels.size() == input.levelValues.size(),
                 "an input's levels are incomplete");
}

void checkModel(const TrainedModel& model) {
    requireSound(!model.fitted.inputs.empty(), "it has no inputs");
    for (const Input& input : model.fitted.inputs) {
        checkInput(input, model.columns);
    }
    for (const ColumnSpec& column : model.columns) {
        requireSound(column.truthWords.size() % 2 == 0, "a truth word is missing");
    }
    requireSound(!model.label || model.label->truthWords.size() % 2 == 0,
                 "a truth word is missing");
    requireSound(std::ranges::equal(featuresOf(model.fitted.inputs), model.profiles, {}, {},
                                    &FeatureProfile::feature),
                 "its profiles do not fit its inputs");
    for (const FeatureProfile& profile : model.profiles) {
        requireSound(profile.shares.size() == profile.binCount(), "a profile is incomplete");
    }
}

} // namespace

Package packModel(const TrainedModel& model) {
    nlohmann::json document = startDocument(modelFormat);
    document.update(nlohmann::json(model));
    document["entry"] = entryText(model.entry);
    document["threshold"] = storedThreshold(model.threshold);
    document["model"] = model.fitted.model->save();
    return {.document = documentText(document)};
}

TrainedModel unpackModel(const Package& package, std::string_view name) {
    TrainedModel model;
    readDocument(package, name, modelFormat, [&](const nlohmann::json& document) {
        document.get_to(model);
        checkModel(model);
        model.threshold = readThreshold(document.at("threshold"));
        Predictor& fitted = model.fitted;
        model.entry = parseEntry(document.at("entry").get<std::string>());
        fitted.model =
            modelSpec(model.entry.model).load(document.at("model"), fitted.inputs.size());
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

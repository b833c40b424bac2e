#pragma once
// How predictors stand in a model file.

#include "core/archive/json_fields.h"
#include "core/features/history_plan.h"
#include "core/features/wording.h"
#include "core/fitting/predictor.h"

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
struct StoredFields<Calibration> {
    static void visit(auto& calibration, auto field) {
        field("scores", calibration.scores);
        field("probabilities", calibration.probabilities);
        field("share", calibration.share);
    }
};

/// A file's encodings, each stored once however many models share it.
class Encodings {
public:
    Encodings() = default;
    /// The inputs take their measures from `history`.
    explicit Encodings(const nlohmann::json& stored, const HistoryPlan& history = {},
                       const Wording& wording = {});

    /// Gives a stored feature its measure again.
    void restore(FeatureSpec& feature) const;

    /// Its number in the file.
    [[nodiscard]] std::size_t add(const std::shared_ptr<const Encoding>& encoding);
    [[nodiscard]] std::shared_ptr<const Encoding> at(const nlohmann::json& number) const;

    [[nodiscard]] nlohmann::json save() const;

private:
    HistoryPlan history_;
    Wording wording_;
    std::vector<std::shared_ptr<const Encoding>> all_;
};

/// What a stored predictor is read with. The data comes from a file, so anything wrong with it
/// throws a std::exception.
struct PredictorReader {
    const Encodings& encodings;
    std::size_t depth = 0;

    /// Undoes Predictor::save, by the `kind` that it wrote.
    [[nodiscard]] PredictorPtr load(const nlohmann::json& stored) const;
};

} // namespace fraudlens

#pragma once

#include "core/fitting/feature_rows.h"
#include "core/fitting/found_feature.h"
#include "core/learn/contract/learner.h"
#include "core/metrics/calibration.h"

namespace fraudlens {

class Encodings;

/// The terms of an SQL query that a predictor builds its formula from.
class SqlTerms {
public:
    virtual ~SqlTerms() = default;

    /// A name for each column of the encoding's matrix.
    [[nodiscard]] virtual std::span<const std::string> columns(const Encoding& encoding) = 0;

    /// Lets later encodings read these, which must outlive it.
    virtual void define(std::span<const FoundFeature> found) = 0;
    /// A name for a number that is needed more than once.
    [[nodiscard]] virtual std::string let(const std::string& expression) = 0;
};

/// One of the learners' models within a predictor, which must outlive it.
struct FittedMember {
    std::string id; ///< As an entry spells it: "boosting:leaves=4".
    double weight = 1;
    const Model* model = nullptr;
    const Encoding* encoding = nullptr;
    std::span<const FoundFeature> found; ///< Its encoding may read these too.
};

/// What a recipe has learned: all that lies between features and a score. Predictors wrap
/// predictors. Immutable, so many threads may use one at once.
class Predictor {
public:
    virtual ~Predictor() = default;

    /// All that it reads, each once.
    [[nodiscard]] virtual std::vector<FeatureSpec> features() const = 0;

    /// A score for each row, in their order. No row's score depends on another's.
    [[nodiscard]] virtual std::vector<double> scoreRows(const FeatureRows& rows,
                                                        const std::stop_token& stop) const = 0;

    [[nodiscard]] std::vector<double> score(std::span<const Feature> features,
                                            std::span<const Row> rows,
                                            const std::stop_token& stop = {}) const {
        return scoreRows(FeatureRows(features, rows), stop);
    }

    /// For each change by itself, the scores right to rounding. `rows` are all that their features
    /// hold, in order.
    [[nodiscard]] virtual ChangedScores scoreChanged(const FeatureRows& rows,
                                                     std::span<const FeatureChange> changes,
                                                     const std::stop_token& stop) const = 0;

    /// Each row's reasons, with a contribution for each of `rows.features()`, and with neighbours
    /// named by the training table's rows.
    [[nodiscard]] virtual std::vector<Reasons> explain(const FeatureRows& rows,
                                                       const std::stop_token& stop) const = 0;

    /// Given its scores, ones that rise with the chance of a positive and with nothing else.
    [[nodiscard]] virtual std::vector<double> riskScores(const FeatureRows& /*rows*/,
                                                         std::vector<double> scores,
                                                         const std::stop_token& /*stop*/) const {
        return scores;
    }

    /// From risk scores to probabilities, if it has learned that for itself.
    [[nodiscard]] virtual std::optional<Calibration> calibration() const { return std::nullopt; }

    /// As `Model::trial`. One that has learned more than a model, such as features, has none.
    [[nodiscard]] virtual std::shared_ptr<const Predictor> trial() const { return nullptr; }

    /// Their weights add up to 1.
    [[nodiscard]] virtual std::vector<FittedMember> members() const = 0;

    /// The score as an SQL expression; nothing if it is none.
    [[nodiscard]] virtual std::optional<std::string> formula(SqlTerms& terms) const = 0;

    /// Data from which a PredictorReader makes one with identical scores.
    [[nodiscard]] virtual nlohmann::json save(Encodings& encodings) const = 0;
};

using PredictorPtr = std::shared_ptr<const Predictor>;

} // namespace fraudlens

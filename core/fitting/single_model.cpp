#include "core/fitting/single_model.h"

#include "core/base/random.h"
#include "core/fitting/stored_predictor.h"
#include "core/fitting/training_view.h"
#include "core/learn/catalogue.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fraudlens {
namespace {

/// Names the rows of a training matrix by the table's.
struct RowOrigins {
    std::vector<Row> sourceRows; ///< See EncodedTraining.
    std::size_t realRows = 0;
    std::vector<Row> tableRows; ///< See Fitting.

    void rename(Neighbour& neighbour) const {
        if (!sourceRows.empty()) {
            neighbour.made = neighbour.row >= realRows;
            neighbour.row = sourceRows[neighbour.row];
        }
        if (!tableRows.empty()) {
            neighbour.row = tableRows[neighbour.row];
        }
    }
};

class SingleModel final : public Predictor {
public:
    SingleModel(std::string learner, std::shared_ptr<const Encoding> encoding,
                std::shared_ptr<const Model> model, RowOrigins origins = {})
        : learner_(std::move(learner)), encoding_(std::move(encoding)), model_(std::move(model)),
          origins_(std::move(origins)) {}

    [[nodiscard]] std::vector<FeatureSpec> features() const override {
        return featuresOf(*encoding_);
    }

    [[nodiscard]] std::vector<double> scoreRows(const FeatureRows& rows,
                                                const std::stop_token& stop) const override {
        return model_->score(rows.encoded(*encoding_).matrix, rows.places(), stop);
    }

    [[nodiscard]] ChangedScores scoreChanged(const FeatureRows& rows,
                                             std::span<const FeatureChange> changes,
                                             const std::stop_token& stop) const override {
        return model_->scoreChanged(rows.encoded(*encoding_).matrix,
                                    encodeChanges(*encoding_, changes, stop), stop);
    }

    [[nodiscard]] std::vector<Reasons> explain(const FeatureRows& rows,
                                               const std::stop_token& stop) const override {
        const auto& [matrix, featureOfColumn] = rows.encoded(*encoding_);
        std::vector<Reasons> all = model_->explainRows(matrix, rows.places(), stop);
        for (Reasons& reasons : all) {
            for (Neighbour& neighbour : reasons.neighbours) {
                origins_.rename(neighbour);
            }
            if (!reasons.contributions.empty()) {
                std::vector<double> ofFeatures(rows.features().size());
                for (std::size_t column = 0; column < matrix.size(); ++column) {
                    ofFeatures[featureOfColumn[column]] += reasons.contributions[column];
                }
                reasons.contributions = std::move(ofFeatures);
            }
        }
        return all;
    }

    [[nodiscard]] PredictorPtr trial() const override {
        const std::shared_ptr<const Model> own(model_, model_->trial());
        return own ? std::make_shared<const SingleModel>(learner_, encoding_, own) : nullptr;
    }

    [[nodiscard]] std::vector<FittedMember> members() const override {
        return {{learner_, 1, model_.get(), encoding_.get()}};
    }

    [[nodiscard]] std::optional<std::string> formula(SqlTerms& terms) const override {
        return model_->formula(terms.columns(*encoding_));
    }

    [[nodiscard]] nlohmann::json save(Encodings& encodings) const override {
        return {{"kind", "model"},
                {"learner", learner_},
                {"encoding", encodings.add(encoding_)},
                {"model", model_->save()}};
    }

private:
    std::string learner_;
    std::shared_ptr<const Encoding> encoding_;
    std::shared_ptr<const Model> model_;
    RowOrigins origins_;
};

/// Stands for all that a learner sees.
std::uint64_t fingerprintOf(const TrainingView& view, std::uint64_t seed) {
    const auto add = [&](const auto& values) {
        seed = XXH3_64bits_withSeed(values.data(), std::span(values).size_bytes(), seed);
    };
    add(view.rows);
    add(view.labels);
    add(view.classWeights);
    for (const MatrixColumn& column : view.matrix) {
        add(column.values.bytes());
        add(column.values.dictionary());
    }
    return seed;
}

class SingleModelRecipe final : public Recipe {
public:
    SingleModelRecipe(const ModelSpec& spec, const Settings& stated)
        : spec_(spec), learner_(spec.makeLearner(withDefaults(stated, spec.settings))),
          isShared_(spec.sharesFits &&
                    withDefaults(stated, spec.settings) == withDefaults({}, spec.settings)) {}

    [[nodiscard]] PredictorPtr fit(const Fitting& fitting) const override {
        const auto encoded = withEncoding(fitting, spec_.usesLabels).encoded;
        RowOrigins origins;
        if (spec_.keepsTrainingRows) {
            origins = {{encoded->sourceRows.begin(), encoded->sourceRows.end()},
                       fitting.rows.size(),
                       {fitting.tableRows.begin(), fitting.tableRows.end()}};
        }
        using Fitted = std::shared_ptr<const Model>;
        const auto learn = [&]() -> Fitted {
            return learner_->fit(encoded->view, fitting.seed, fitting.stop);
        };
        return std::make_shared<const SingleModel>(
            spec_.id, encoded->encoding,
            isShared_ && fitting.shared != nullptr
                ? fitting.shared->get<Fitted>(
                      fingerprintOf(encoded->view, deriveSeed(fitting.seed, spec_.id)), learn)
                : learn(),
            std::move(origins));
    }

private:
    const ModelSpec& spec_;
    std::unique_ptr<const Learner> learner_;
    bool isShared_;
};

} // namespace

RecipePtr singleModel(const ModelSpec& spec, const Settings& stated) {
    return std::make_shared<const SingleModelRecipe>(spec, stated);
}

PredictorPtr loadSingleModel(const nlohmann::json& stored, const PredictorReader& reader) {
    const ModelSpec& spec = learnerSpec(stored.at("learner").get<std::string>());
    const std::shared_ptr<const Encoding> encoding = reader.encodings.at(stored.at("encoding"));
    return std::make_shared<const SingleModel>(spec.id, encoding,
                                               spec.load(stored.at("model"), encoding->size()));
}

} // namespace fraudlens

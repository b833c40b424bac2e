#pragma once

#include "core/fitting/predictor.h"
#include "core/fitting/shared_work.h"
#include "core/splits/splitter.h"

#include <functional>
#include <limits>

namespace fraudlens {

/// Training rows as a learner sees them.
struct EncodedTraining {
    std::shared_ptr<const Encoding> encoding;
    TrainingView view;
    /// After SMOTE, the row of the data that each matrix row is or was made from, the real ones
    /// first. Otherwise empty: the matrix's rows are the data's.
    std::span<const Row> sourceRows;
};

using RowsListener = std::function<void(std::span<const Row> rows)>;

/// All that one fit may learn from.
struct Fitting {
    /// Gives the data, and splits whatever the fit holds out for itself.
    const Splitter& splitter;
    std::span<const Feature> features;
    std::span<const Row> rows; ///< Ascending.
    std::uint64_t seed = 0;
    /// Learn a fill even for columns with nothing missing, since another file may have gaps.
    bool forNewData = false;
    std::stop_token stop;
    /// When the fit is made. Labels with a later time of their own are not known to it.
    double asOf = std::numeric_limits<double>::infinity();
    /// The table's row for each of the data's, where that holds only some of them.
    std::span<const Row> tableRows;
    /// Set by a recipe that has encoded the rows already, for those that it wraps.
    std::shared_ptr<const EncodedTraining> encoded;
    /// Features of the same rows that no model gets unless a search finds them of use.
    std::span<const Feature> spares;
    /// If set, it is told the table's rows that the fit has chosen to learn from.
    RowsListener onTrainingRows;
    /// Shared by the fits of one run, or null. It saves time, and changes no result.
    SharedWork* shared = nullptr;
    /// If set: the seed that a model would have if it ran by itself on these rows.
    std::function<std::uint64_t(std::string_view model)> seedOfModel;

    [[nodiscard]] const Dataset& data() const { return splitter.data(); }
    /// A seed that other entries have too on these rows, so that they can share what it leads to.
    [[nodiscard]] std::uint64_t commonSeed(std::string_view purpose) const;

    /// A fit on some of the rows, to be judged on the others. It shares any encoding.
    [[nodiscard]] Fitting trialOn(std::span<const Row> some, std::uint64_t ownSeed) const;

    /// Rows that a trial left out. Under a shared encoding they keep their training values, since
    /// those of new rows would hold their own labels.
    [[nodiscard]] FeatureRows heldOut(std::span<const Row> some) const;

    /// The same with other features, which are encoded afresh.
    [[nodiscard]] Fitting withFeatures(std::span<const Feature> others) const;
};

/// Every step from features to a predictor, as in a pipeline. Recipes wrap recipes. Immutable.
class Recipe {
public:
    virtual ~Recipe() = default;

    /// The same predictor on any number of threads.
    [[nodiscard]] virtual PredictorPtr fit(const Fitting& fitting) const = 0;
};

using RecipePtr = std::shared_ptr<const Recipe>;

} // namespace fraudlens

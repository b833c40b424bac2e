#pragma once

#include "core/fitting/predictor.h"
#include "core/splits/splitter.h"

#include <limits>

namespace fraudlens {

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

    [[nodiscard]] const Dataset& data() const { return splitter.data(); }
};

/// Every step from features to a predictor. Recipes wrap recipes. Immutable.
class Recipe {
public:
    virtual ~Recipe() = default;

    /// The same predictor on any number of threads.
    [[nodiscard]] virtual Predictor fit(const Fitting& fitting) const = 0;
};

using RecipePtr = std::shared_ptr<const Recipe>;

/// Fills and encodes the features for a learner.
[[nodiscard]] RecipePtr encoded(std::shared_ptr<const Learner> learner, bool usesLabels);

/// Keeps the `count` columns whose shuffling costs most AP on held-out training rows.
[[nodiscard]] RecipePtr withTopColumns(RecipePtr inner, std::size_t count);

/// The recipe that an entry names; `entryText` is its canonical id. A column of scores has none,
/// which is an InputError.
[[nodiscard]] RecipePtr recipeOf(const Entry& entry);

} // namespace fraudlens

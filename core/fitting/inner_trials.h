#pragma once

#include "core/fitting/recipe.h"

namespace fraudlens {

/// How many of the rows are negatives, and how many positives.
[[nodiscard]] std::array<std::size_t, 2> classesAmong(const Dataset& data,
                                                      std::span<const Row> rows);

/// Inner splits of a fit's rows, on which recipes are tried and compared. Of a large table they
/// hold a sample, with the rarer class favoured.
class InnerTrials {
public:
    /// `fitting` must outlive it.
    explicit InnerTrials(const Fitting& fitting);

    /// Whether enough rows of each class are tested for a comparison to mean something.
    [[nodiscard]] bool canJudge() const;

    /// The tested rows, split after split.
    [[nodiscard]] std::span<const Row> tested() const { return tested_; }

    /// A score for each of `tested()`, from a fit that did not see it.
    [[nodiscard]] std::vector<double> scoresOf(const Recipe& recipe) const {
        return scoresOf(recipe, fitting_.features);
    }
    [[nodiscard]] std::vector<double> scoresOf(const Recipe& recipe,
                                               std::span<const Feature> features) const;

    /// In average precision. The error comes from a bootstrap, in which a group is one draw.
    struct Gain {
        double mean = 0;
        double standardError = 0;

        [[nodiscard]] bool isClear() const { return mean > standardError; }
    };
    [[nodiscard]] Gain gainOf(std::span<const double> scores, std::span<const double> over) const;

private:
    const Fitting& fitting_;
    std::vector<InnerSplit> splits_;
    std::vector<Row> tested_;
};

/// Boosting in a fraction of its usual time, to stand in for any model in a trial.
[[nodiscard]] RecipePtr quickModel();

} // namespace fraudlens

#pragma once

#include "core/features/feature.h"

namespace fraudlens {

/// A model's errors on held-out rows, and how much of them a candidate feature would explain. Each
/// figure is a squared z-score.
class Residuals {
public:
    Residuals(std::span<const double> scores, std::span<const std::uint8_t> labels);

    /// Fewer of the rows, weighed to stand for all: those with large errors, and some others.
    /// `places` receives theirs.
    [[nodiscard]] Residuals sample(std::size_t size, std::vector<Row>& places) const;

    /// Of the one range of values, or of the missing ones, whose errors lean furthest one way.
    [[nodiscard]] double explainedByRange(std::span<const double> values) const {
        return bestRange(values).evidence;
    }
    /// Takes out what that range explains, so that a second feature must add something.
    void removeRange(std::span<const double> values);

    /// Of how alike the errors are within each code. Codes are hashed, so any numbers will do.
    [[nodiscard]] double explainedByCodes(std::span<const std::uint64_t> codes) const;

private:
    Residuals() = default;

    struct Error {
        float gradient = 0;
        float curvature = 0;
        float variance = 0; ///< Of the gradient.
    };
    struct Range {
        double from = 0; ///< NaN for the missing values.
        double to = 0;
        double evidence = 0;
    };
    [[nodiscard]] Range bestRange(std::span<const double> values) const;
    /// Makes the gradients add up to 0 among the rows that pass.
    template <class Passes>
    void centre(const Passes& passes);

    std::vector<Error> errors_;
};

} // namespace fraudlens

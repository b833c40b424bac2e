#pragma once

#include "core/explore/bars.h"
#include "core/features/dataset.h"

namespace fraudlens {

/// A column as the linked charts see it: each row in one of a few bins. The counts are those of
/// the whole file.
struct Facet {
    enum class Shape {
        Histogram,
        Timeline, ///< A histogram of Dataset::times.
        Clock,    ///< Bars in their own order: hours and weekdays.
        Values    ///< Bars for the commonest values, then the rest and the missing cells.
    };

    std::string name;
    std::string term; ///< Its values in the language of conditions.
    Shape shape = Shape::Histogram;
    Feature source;
    RowBins bins;
    Histogram histogram;
    std::vector<CategoryBar> bars; ///< None is empty.
    /// For each bin of a value, that value as a condition names it.
    std::vector<std::string> binValues;
    /// The largest gap between the classes' cumulative shares (Kolmogorov–Smirnov): 0 when they
    /// look alike, 1 when one cut parts them. It comes from an even sample of a large class.
    double separation = 0;

    [[nodiscard]] bool hasBars() const { return shape == Shape::Clock || shape == Shape::Values; }
    /// The values between two positions, as far as it has any; nothing if too close to tell apart.
    [[nodiscard]] std::optional<Interval> zoomedRange(const Scale& scale, Interval positions) const;
    /// The same bins among other rows.
    [[nodiscard]] Histogram histogramOf(const BinCounts& counts) const;
};

/// These two leave the counts at zero.
[[nodiscard]] Facet facetOf(const Dataset& data, Feature feature, std::string term,
                            std::size_t mostValues = 20);
/// Its bins are whole hours, days or weeks where the unit is known, and `step` names them.
[[nodiscard]] Facet timelineFacet(const Dataset& data, std::string& step);

struct NamedTerm {
    std::string name;
    std::string term;
    FeatureKind kind = FeatureKind::Number;
};

/// What is there only to be looked at: the new columns that are no features, and the hour of a time
/// that is a number of known unit.
[[nodiscard]] std::vector<NamedTerm> termsBesideFeatures(const Dataset& data);

} // namespace fraudlens

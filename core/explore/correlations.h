#pragma once

#include "core/explore/pair.h"

namespace fraudlens {

/// Pearson's coefficient between columns of numbers, each over the rows where both are filled.
struct Correlations {
    static constexpr std::size_t mostColumns = 200;
    static constexpr double ofTwins = 0.95;

    std::vector<std::size_t> facets;  ///< Those that part the classes best first.
    std::vector<double> coefficients; ///< Line by line; NaN where too few rows vary.
    std::size_t rows = 0;             ///< Those that it comes from, spread evenly,
    std::size_t amongRows = 0;        ///< over so many.

    [[nodiscard]] double at(std::size_t one, std::size_t other) const {
        return coefficients[one * facets.size() + other];
    }
};

[[nodiscard]] Correlations correlate(const Overview& overview, const RowSet& rows,
                                     const std::stop_token& stop = {});

struct CorrelatedPair {
    FacetPair pair;
    double coefficient = 0;
};
/// Of either sign, the closest first.
[[nodiscard]] std::vector<CorrelatedPair> closestPairs(const Correlations& correlations,
                                                       std::size_t most);

} // namespace fraudlens

#include "core/explore/correlations.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sampling.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::vector<Row> evenSample(const RowSet& rows, std::size_t most) {
    Random random(1);
    SampleDraw draw(rows.count(), most);
    std::vector<Row> sample;
    rows.forEach([&](Row row) {
        if (draw.takesNext(random)) {
            sample.push_back(row);
        }
    });
    return sample;
}

} // namespace

Correlations correlate(const Overview& overview, const RowSet& rows, const std::stop_token& stop) {
    constexpr std::size_t mostCells = 1'500'000;
    Correlations result{.facets = overview.bySeparation(), .amongRows = rows.count()};
    std::erase_if(result.facets,
                  [&](std::size_t facet) { return overview.facets[facet].hasBars(); });
    result.facets.resize(std::min(result.facets.size(), Correlations::mostColumns));
    const auto columns = std::ssize(result.facets);
    const std::vector<Row> sample = evenSample(rows, mostCells / std::max<std::size_t>(columns, 1));
    result.rows = sample.size();

    // Values are scaled and centred, so that no square overflows or swallows the spread.
    Eigen::MatrixXd values(std::ssize(sample), columns);
    Eigen::MatrixXd filled(std::ssize(sample), columns);
    parallelFor(result.facets.size(), [&](std::size_t place) {
        const auto column = static_cast<Eigen::Index>(place);
        const NumberArray& numbers = overview.facets[result.facets[place]].source.numbers;
        double largest = std::numeric_limits<double>::min();
        for (Eigen::Index line = 0; line < values.rows(); ++line) {
            const double value = numbers[sample[line]];
            filled(line, column) = std::isnan(value) ? 0 : 1;
            values(line, column) = std::isnan(value) ? 0 : value;
            largest = std::fmax(largest, std::abs(value));
        }
        values.col(column) /= largest;
        values.col(column) -= filled.col(column) *
                              (values.col(column).sum() / std::max(filled.col(column).sum(), 1.0));
    });
    const Eigen::MatrixXd squared = values.cwiseAbs2();
    Eigen::MatrixXd counts;
    Eigen::MatrixXd sums;
    Eigen::MatrixXd squares;
    Eigen::MatrixXd products;
    using Product = std::tuple<Eigen::MatrixXd*, const Eigen::MatrixXd*, const Eigen::MatrixXd*>;
    const std::array<Product, 4> wanted{{{&counts, &filled, &filled},
                                         {&sums, &values, &filled},
                                         {&squares, &squared, &filled},
                                         {&products, &values, &values}}};
    parallelFor(wanted.size(), [&](std::size_t place) {
        throwIfStopped(stop);
        const auto& [into, left, right] = wanted[place];
        *into = left->transpose() * *right;
    });

    // A few rows lie on a line by chance.
    const double fewestRows = std::min(30.0, static_cast<double>(sample.size()) / 2);
    for (Eigen::Index one = 0; one < columns; ++one) {
        for (Eigen::Index other = 0; other < columns; ++other) {
            const double count = counts(one, other);
            const auto spread = [&](Eigen::Index own, Eigen::Index beside) {
                const double centred =
                    squares(own, beside) - sums(own, beside) * sums(own, beside) / count;
                return count >= fewestRows && centred > 1e-12 * squares(own, beside)
                           ? std::sqrt(centred)
                           : std::nan("");
            };
            result.coefficients.push_back(
                (products(one, other) - sums(one, other) * sums(other, one) / count) /
                (spread(one, other) * spread(other, one)));
        }
    }
    return result;
}

std::vector<CorrelatedPair> closestPairs(const Correlations& correlations, std::size_t most) {
    std::vector<CorrelatedPair> pairs;
    for (std::size_t y = 1; y < correlations.facets.size(); ++y) {
        for (std::size_t x = 0; x < y; ++x) {
            if (!std::isnan(correlations.at(x, y))) {
                pairs.push_back(
                    {{correlations.facets[x], correlations.facets[y]}, correlations.at(x, y)});
            }
        }
    }
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const CorrelatedPair& one) { return std::abs(one.coefficient); });
    pairs.resize(std::min(pairs.size(), most));
    return pairs;
}

} // namespace fraudlens

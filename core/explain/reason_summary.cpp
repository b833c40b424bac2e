#include "core/explain/reason_summary.h"

#include "core/fitting/found_predictor.h"
#include "core/learn/common/chunks.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

std::vector<Row> evenlyOfEachClass(const Dataset& data, std::span<const Row> rows,
                                   std::size_t most) {
    std::array<std::vector<Row>, 2> ofClass;
    for (const Row row : rows) {
        ofClass[data.labels[row]].push_back(row);
    }
    std::vector<Row> taken;
    for (const std::vector<Row>& all : ofClass) {
        const std::size_t count = std::min(all.size(), most);
        for (std::size_t step = 0; step < count; ++step) {
            taken.push_back(all[step * all.size() / count]);
        }
    }
    std::ranges::sort(taken);
    return taken;
}

/// Each value's rank, less their mean. Ties share theirs.
std::vector<double> centredRanks(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    std::vector<double> ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        const auto [first, end] = std::ranges::equal_range(sorted, value);
        return ((first - sorted.begin()) - (sorted.end() - end)) / 2.0;
    });
    return ranks;
}

/// Spearman's correlation, over the rows that have a value.
double trendOf(const Feature& feature, std::span<const Row> rows,
               std::span<const double> contributions) {
    std::vector<double> values;
    std::vector<double> theirs;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (const double value = feature.numbers[rows[place]]; !std::isnan(value)) {
            values.push_back(value);
            theirs.push_back(contributions[place]);
        }
    }
    const auto dot = [](std::span<const double> a, std::span<const double> b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const std::vector<double> x = centredRanks(values);
    const std::vector<double> y = centredRanks(theirs);
    const double lengths = std::sqrt(dot(x, x) * dot(y, y));
    return lengths > 0 ? dot(x, y) / lengths : 0;
}

} // namespace

std::string ColumnWeight::raisesWhen() const {
    constexpr double clearTrend = 0.4;
    if (std::abs(trend) < clearTrend) {
        return {};
    }
    return trend > 0 ? "high" : "low";
}

ReasonSummary summariseReasons(const Predictor& fitted, const Dataset& data,
                               std::span<const Row> rows, std::size_t mostOfAClass,
                               const Progress& progress, const std::stop_token& stop) {
    const std::vector<Row> taken = evenlyOfEachClass(data, rows, mostOfAClass);
    const RowsWithFound found(fitted, data.features, taken);
    const FeatureRows& all = found.rows();
    std::vector<Reasons> reasons(taken.size());
    std::atomic<std::size_t> done = 0;
    constexpr std::size_t rowsTogether = 64;
    forEachChunk(taken.size(), rowsTogether, stop, [&](std::size_t begin, std::size_t end) {
        std::ranges::move(fitted.explain(all.part(begin, end), stop), &reasons[begin]);
        if (progress) {
            progress(static_cast<double>(done += end - begin) / taken.size());
        }
    });

    ReasonSummary summary{.scale = reasons.front().scale};
    for (const Row row : taken) {
        ++summary.rows[data.labels[row]];
    }
    for (const FeatureColumn& column : found.columns()) {
        const Feature& first = all.features()[column.features.front()];
        ColumnWeight own{first.spec.column, first.spec.shownColumn()};
        std::vector<double> contributions(taken.size());
        for (std::size_t place = 0; place < taken.size(); ++place) {
            for (const std::size_t feature : column.features) {
                contributions[place] += reasons[place].contributions.at(feature);
            }
            const std::uint8_t label = data.labels[taken[place]];
            own.weight[label] += std::abs(contributions[place]) / summary.rows[label];
        }
        if (column.features.size() == 1 && isQuantity(first.spec.kind)) {
            own.trend = trendOf(first, all.rows(), contributions);
        }
        summary.columns.push_back(std::move(own));
    }
    std::ranges::stable_sort(summary.columns, std::greater(),
                             [](const ColumnWeight& one) { return one.weight[0] + one.weight[1]; });
    return summary;
}

} // namespace fraudlens

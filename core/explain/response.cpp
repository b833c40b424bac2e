#include "core/explain/response.h"

#include "core/base/random.h"
#include "core/fitting/encode.h"

#include <algorithm>
#include <numeric>

namespace fraudlens {
namespace {

constexpr std::size_t rowsOfAClass = 300;
constexpr std::size_t binsPerValue = 2;

/// A row that holds each bar's value, for the bars that stand for one.
std::vector<std::pair<std::size_t, Row>> barExamples(const Feature& feature,
                                                     std::span<const CategoryBar> bars) {
    std::map<std::string, std::size_t> wanted;
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        if (bars[bar].kind != CategoryBar::Kind::Rest) {
            wanted[bars[bar].kind == CategoryBar::Kind::Missing ? "" : bars[bar].label] = bar;
        }
    }
    std::vector<std::pair<std::size_t, Row>> examples;
    for (Row row = 0; row < rowCountOf(feature) && !wanted.empty(); ++row) {
        if (const auto found = wanted.extract(feature.text(row))) {
            examples.emplace_back(found.mapped(), row);
        }
    }
    std::ranges::sort(examples);
    return examples;
}

} // namespace

Response measureResponse(const Dataset& data, const Predictor& fitted, std::span<const Row> heldOut,
                         std::size_t feature, const Facet& summary, const std::stop_token& stop) {
    std::vector<Row> shuffled(heldOut.begin(), heldOut.end());
    Random(0).shuffle(shuffled);
    std::array<std::vector<Row>, 2> classes;
    for (const Row row : shuffled) {
        if (classes[data.labels[row]].size() < rowsOfAClass) {
            classes[data.labels[row]].push_back(row);
        }
    }
    std::vector<Row> sample = classes[0];
    sample.insert(sample.end(), classes[1].begin(), classes[1].end());
    std::vector<Feature> features = takeRows(data.features, sample);

    Response response{.feature = feature};
    const auto addPoint = [&](double value, Feature fixed) {
        features[feature] = std::move(fixed);
        const std::vector<double> scores = fitted.score(features, firstRows(sample.size()), stop);
        const auto mean = [](std::span<const double> part) {
            return std::accumulate(part.begin(), part.end(), 0.0) / part.size();
        };
        response.values.push_back(value);
        response.negatives.push_back(mean(std::span(scores).first(classes[0].size())));
        response.positives.push_back(mean(std::span(scores).last(classes[1].size())));
    };
    const Feature& source = data.features[feature];
    for (const auto& [bar, row] : barExamples(source, summary.bars)) {
        addPoint(bar, takeRows(source, std::vector(sample.size(), row)));
    }
    const std::vector<double>& edges = summary.histogram.edges;
    for (std::size_t edge = 0; summary.bars.empty() && edge < edges.size(); edge += binsPerValue) {
        addPoint(edges[edge],
                 {.spec = source.spec, .numbers = std::vector(sample.size(), edges[edge])});
    }
    return response;
}

} // namespace fraudlens

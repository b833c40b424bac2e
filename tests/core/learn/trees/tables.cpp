#include "tests/core/learn/trees/tables.h"

#include "core/base/random.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace fraudlens::test {
namespace {

constexpr std::uint64_t kindsOfColumn = 10;

double awkwardValue(std::uint64_t kind, double signal, Random& random) {
    const double normal = random.normal() + signal;
    switch (kind) {
    case 0:
        return 3;
    case 1:
        return normal > 1 ? 1 : 0;
    case 2:
        return std::round(normal * 2); // Both 0 and -0.
    case 3:
        return std::round(normal * 200) / 8;
    case 4:
        return random.below(4) == 0 ? std::exp(3 * normal) : 0;
    case 5:
        return 1 + std::round(std::abs(normal) * 3) * std::numeric_limits<double>::epsilon();
    case 6:
        return std::tanh(normal) * std::numeric_limits<double>::max();
    case 7:
        return std::round(normal * 5) * std::numeric_limits<double>::denorm_min();
    default:
        return normal;
    }
}

} // namespace

std::vector<Row> TreeTable::allRows() const {
    std::vector<Row> all(labels.size());
    std::iota(all.begin(), all.end(), Row{0});
    return all;
}

TreeTable treeTable(std::vector<std::vector<double>> columns, std::vector<std::uint8_t> labels) {
    TreeTable table{.labels = std::move(labels)};
    for (std::vector<double>& column : columns) {
        table.matrix.push_back(MatrixColumn{std::move(column)});
    }
    table.rows = table.allRows();
    return table;
}

TreeTable awkwardTable(std::uint64_t seed, std::size_t rows, std::size_t features) {
    Random random(seed);
    const double share = std::array{0.0, 0.01, 0.05, 0.5, 0.5, 0.95, 1.0}[random.below(7)];
    std::vector<std::uint8_t> labels{0, 1};
    while (labels.size() < rows) {
        labels.push_back(random.uniform() < share ? 1 : 0);
    }
    std::vector<std::vector<double>> columns;
    while (columns.size() < features) {
        if (!columns.empty() && random.below(6) == 0) {
            columns.push_back(columns.back());
            continue;
        }
        const std::uint64_t kind = random.below(kindsOfColumn);
        const auto strength = static_cast<double>(random.below(3));
        std::vector<double>& column = columns.emplace_back();
        for (const std::uint8_t label : labels) {
            column.push_back(awkwardValue(kind, strength * label, random));
        }
    }
    TreeTable table = treeTable(std::move(columns), std::move(labels));
    const double kept = std::array{1.0, 0.9, 0.5, 0.2}[random.below(4)];
    std::erase_if(table.rows, [&](Row row) { return row > 1 && random.uniform() >= kept; });
    table.classWeights[1] = std::array{1.0, 1.0, 3.0, 577.3, 0.11}[random.below(5)];
    return table;
}

TreeTable overlappingTable(std::size_t rows, std::size_t features) {
    Random random(features);
    std::vector<std::vector<double>> columns(features);
    std::vector<std::uint8_t> labels;
    while (labels.size() < rows) {
        labels.push_back(random.below(3) == 0 ? 1 : 0);
        for (std::vector<double>& column : columns) {
            column.push_back(random.normal() + 0.5 * labels.back());
        }
    }
    return treeTable(std::move(columns), std::move(labels));
}

std::vector<trees::ForestSettings> everyKindOfForest(std::size_t trees) {
    return {{.trees = 1, .featuresPerNode = 1000},
            {.trees = trees, .featuresPerNode = 1000, .bootstrap = true},
            {.trees = trees, .bootstrap = true},
            {.trees = trees, .randomCuts = true}};
}

} // namespace fraudlens::test

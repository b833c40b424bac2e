#include "core/base/error.h"
#include "core/learn/trees/forest.h"
#include "core/learn/trees/grower.h"

#include <cmath>

namespace fraudlens::trees {
namespace {

/// Then so few rows reach small nodes that a copy of all values is not worth its memory.
bool hasRareClass(const TrainingTable& table) {
    const std::span<const Row> rows = table.trainingRows();
    const std::size_t positives =
        std::ranges::count(rows, 1, [&](Row row) { return table.labels()[row]; });
    return std::min(positives, rows.size() - positives) < rows.size() / 25;
}

/// The result keeps alive the row-major copy that its splitters read.
std::function<std::unique_ptr<NodeSplitter>()> splitterMaker(const TrainingTable& table,
                                                             bool randomCuts, bool fewFeatures,
                                                             const std::stop_token& stop) {
    if (randomCuts) {
        const auto values =
            hasRareClass(table) || table.isWide() ? nullptr : table.valuesByRow(stop);
        return [&, values] { return randomSplitter(table, values.get(), stop); };
    }
    Ranks ranks;
    if (fewFeatures && table.isWide()) {
        ranks.byColumn.resize(table.featureCount());
        parallelFor(table.featureCount(), [&](std::size_t feature) {
            ranks.byColumn[feature] = table.ranks(feature, stop);
        });
    } else {
        ranks.byRow = table.ranksByRow(stop);
    }
    return [&table, &stop, all = std::move(ranks)] { return bestSplitter(table, all, stop); };
}

GrowthPlan planFor(const TrainingTable& table, const ForestSettings& settings,
                   const std::stop_token& stop) {
    const std::size_t features = table.featureCount();
    const std::size_t perNode = settings.featuresPerNode == 0
                                    ? static_cast<std::size_t>(std::sqrt(features))
                                    : std::min(settings.featuresPerNode, features);
    // A large node pays for passes over the table, or else for all features' histograms and for
    // walks through whole buckets.
    const std::size_t breakEven = settings.randomCuts
                                      ? 1024 + table.rowCount() / 32
                                      : 128 + 32 * features / perNode + table.rowCount() / 1024;
    const std::size_t largeNodeRows =
        settings.largeNodeRows == 0 ? breakEven : settings.largeNodeRows;
    return {.table = table,
            .makeSplitter =
                splitterMaker(table, settings.randomCuts, 16 * perNode <= features, stop),
            .featuresPerNode = perNode,
            .maxDepth = settings.maxDepth == 0 ? table.rowCount() : settings.maxDepth,
            .largeNodeRows = largeNodeRows,
            .counted = !settings.randomCuts && table.trainingRows().size() >= largeNodeRows,
            .stop = stop};
}

} // namespace

std::vector<Tree> growForest(const TrainingView& view, const ForestSettings& settings,
                             std::uint64_t seed, const std::stop_token& stop) {
    const TrainingTable table(view, stop);
    const GrowthPlan plan = planFor(table, settings, stop);
    std::vector<Tree> trees(settings.trees);
    const auto grow = [&](std::size_t tree, const Sample& sample) {
        throwIfStopped(stop);
        trees[tree] = growTree(plan, sample, deriveSeed(seed, tree));
    };
    Sampler sampler(table, plan.counted, stop);
    if (!settings.bootstrap) {
        const Sample& sample = sampler.whole();
        parallelFor(trees.size(), [&](std::size_t tree) { grow(tree, sample); });
        return trees;
    }
    // Enough samples at a time to keep every thread busy, and no more, as each is a byte per row.
    const std::size_t batch = samplesPerPass * (1 + threadCount() / 8);
    for (std::size_t first = 0; first < trees.size(); first += batch) {
        std::vector<std::uint64_t> seeds;
        for (std::size_t tree = first; tree < std::min(trees.size(), first + batch); ++tree) {
            seeds.push_back(deriveSeed(deriveSeed(seed, tree), "bootstrap"));
        }
        const std::span<const Sample> samples = sampler.bootstrap(seeds);
        parallelFor(samples.size(), [&](std::size_t at) { grow(first + at, samples[at]); });
    }
    return trees;
}

} // namespace fraudlens::trees

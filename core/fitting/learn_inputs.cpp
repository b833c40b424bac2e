#include "core/fitting/learn_inputs.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/fitting/encode.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// A category with more values gets one column of learned numbers, not a column for each.
constexpr std::size_t mostFlagColumns = 10;
/// A value's rate is pulled towards the overall rate as if by this many average rows.
constexpr double smoothingRows = 20;
constexpr std::size_t crossFitParts = 5;

struct Tally {
    double rows = 0;
    double positives = 0;

    void add(std::uint8_t label) {
        rows += 1;
        positives += label;
    }
    [[nodiscard]] double smoothedRate(double overall) const {
        return (positives + smoothingRows * overall) / (rows + smoothingRows);
    }
};

void addNumberInputs(std::vector<Input>& inputs, const Feature& feature, std::span<const Row> rows,
                     bool forNewData) {
    inputs.push_back({.feature = feature.spec});
    if (feature.missing == 0 && !forNewData) {
        return;
    }
    std::vector<double> present;
    for (const Row row : rows) {
        if (!std::isnan(feature.numbers[row])) {
            present.push_back(feature.numbers[row]);
        }
    }
    if (!present.empty()) {
        const auto median = present.begin() + static_cast<std::ptrdiff_t>(present.size() / 2);
        std::ranges::nth_element(present, median);
        inputs.back().fill = *median;
    }
    if (present.size() < rows.size()) {
        inputs.push_back({.feature = feature.spec, .kind = InputKind::IsMissing});
    }
}

void addCategoryInputs(std::vector<Input>& inputs, const Dataset& data, const Feature& feature,
                       std::span<const Row> rows, bool useLabels) {
    std::vector<Tally> tallies(feature.levels.size() + 1);
    Tally all;
    for (const Row row : rows) {
        tallies[levelOf(feature, row)].add(data.labels[row]);
        all.add(data.labels[row]);
    }
    std::vector<std::size_t> seen;
    for (std::size_t level = 0; level < tallies.size(); ++level) {
        if (tallies[level].rows > 0) {
            seen.push_back(level);
        }
    }
    // By name, since the codes' order depends on rows that are not trained on.
    std::ranges::sort(seen, {}, [&](std::size_t level) { return levelName(feature, level); });
    if (seen.size() <= mostFlagColumns) {
        // Of two values, one says it all.
        for (const std::size_t level : std::span(seen).subspan(seen.size() == 2 ? 1 : 0)) {
            inputs.push_back({.feature = feature.spec,
                              .kind = InputKind::IsLevel,
                              .levels = {std::string(levelName(feature, level))}});
        }
        return;
    }
    Input input{.feature = feature.spec,
                .kind = InputKind::LevelValue,
                .fill = useLabels ? all.positives / all.rows : 0};
    for (const std::size_t level : seen) {
        input.levels.emplace_back(levelName(feature, level));
        input.levelValues.push_back(useLabels ? tallies[level].smoothedRate(input.fill)
                                              : tallies[level].rows / all.rows);
    }
    inputs.push_back(std::move(input));
}

/// A rate that counted a row's own label would teach the model to trust it. So each training row
/// gets its value's rate among the other parts, with its copies and its group in its own part.
MatrixColumn crossFittedRates(const Dataset& data, const Feature& feature,
                              std::span<const Row> rows, double overall, std::uint64_t seed) {
    const auto partOf = [&](Row row) {
        return deriveSeed(seed, data.groups.empty() ? data.firstEqualRow[row] : data.groups[row]) %
               crossFitParts;
    };
    std::vector<std::array<Tally, crossFitParts>> elsewhere(feature.levels.size() + 1);
    for (const Row row : rows) {
        const std::size_t own = partOf(row);
        for (std::size_t part = 0; part < crossFitParts; ++part) {
            if (part != own) {
                elsewhere[levelOf(feature, row)][part].add(data.labels[row]);
            }
        }
    }
    std::vector<double> values(feature.codes.size(), overall);
    for (const Row row : rows) {
        values[row] = elsewhere[levelOf(feature, row)][partOf(row)].smoothedRate(overall);
    }
    return makeMatrixColumn(std::move(values));
}

} // namespace

TrainingView makeTrainingView(const Dataset& data, std::span<const Feature> features,
                              std::span<const Row> rows, const InputOptions& options,
                              const std::stop_token& stop) {
    TrainingView view{.labels = data.labels, .rows = rows};
    for (const Feature& feature : features) {
        throwIfStopped(stop);
        std::vector<Input> inputs;
        if (feature.isCategory()) {
            addCategoryInputs(inputs, data, feature, rows, options.useLabels);
        } else {
            addNumberInputs(inputs, feature, rows, options.forNewData);
        }
        if (inputs.front().kind == InputKind::LevelValue && options.useLabels) {
            view.matrix.push_back(
                crossFittedRates(data, feature, rows, inputs.front().fill, options.seed));
        } else {
            std::ranges::move(encode(inputs, {&feature, 1}), std::back_inserter(view.matrix));
        }
        std::ranges::move(inputs, std::back_inserter(view.inputs));
    }
    return view;
}

} // namespace fraudlens

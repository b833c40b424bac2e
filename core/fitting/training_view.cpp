#include "core/fitting/training_view.h"

#include "core/base/error.h"
#include "core/fitting/encode.h"
#include "core/fitting/level_rates.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

/// A category with more values gets one column of learned numbers, not a column for each.
constexpr std::size_t mostFlagColumns = 10;
/// Of more, an even sample gives the median.
constexpr std::size_t mostValuesForMedian = 10'000;

void addNumberInputs(std::vector<Input>& inputs, const Feature& feature, std::span<const Row> rows,
                     bool forNewData) {
    inputs.push_back({.feature = feature.spec});
    if (feature.missing == 0 && !forNewData) {
        return;
    }
    std::vector<double> present(rows.size() + 1);
    std::size_t count = 0;
    for (const Row row : rows) {
        present[count] = feature.numbers[row];
        count += static_cast<std::size_t>(!std::isnan(feature.numbers[row]));
    }
    if (count > 0) {
        const std::size_t sampled = std::min(count, mostValuesForMedian);
        for (std::size_t place = 0; place < sampled; ++place) {
            present[place] = present[place * count / sampled];
        }
        present.resize(sampled);
        const auto median = present.begin() + static_cast<std::ptrdiff_t>(sampled / 2);
        std::ranges::nth_element(present, median);
        inputs.back().fill = *median;
    }
    if (count < rows.size()) {
        inputs.push_back({.feature = feature.spec, .kind = InputKind::IsMissing});
    }
}

std::vector<std::size_t> countLevels(const Feature& feature, std::span<const Row> rows) {
    std::vector<std::size_t> counts(feature.levels.size() + 1);
    for (const Row row : rows) {
        ++counts[levelOf(feature, row)];
    }
    return counts;
}

/// By name, since the codes' order depends on rows that are not trained on.
std::vector<std::size_t> seenLevels(const Feature& feature, std::span<const std::size_t> counts) {
    std::vector<std::size_t> seen;
    for (std::size_t level = 0; level < counts.size(); ++level) {
        if (counts[level] > 0) {
            seen.push_back(level);
        }
    }
    std::ranges::sort(seen, {}, [&](std::size_t level) { return levelName(feature, level); });
    return seen;
}

class ViewBuilder {
public:
    ViewBuilder(const Fitting& fitting, bool useLabels)
        : fitting_(fitting), useLabels_(useLabels),
          view_{.labels = fitting.data().labels, .rows = fitting.rows} {}

    TrainingView build() && {
        for (const Feature& feature : fitting_.features) {
            throwIfStopped(fitting_.stop);
            const std::size_t first = view_.inputs.size();
            if (feature.isCategory()) {
                addCategory(feature);
            } else {
                addNumberInputs(view_.inputs, feature, fitting_.rows, fitting_.forNewData);
            }
            if (view_.matrix.size() == first) {
                std::ranges::move(encode(std::span(view_.inputs).subspan(first), {&feature, 1}),
                                  std::back_inserter(view_.matrix));
            }
        }
        return std::move(view_);
    }

private:
    void addCategory(const Feature& feature) {
        const std::vector<std::size_t> counts = countLevels(feature, fitting_.rows);
        const std::vector<std::size_t> seen = seenLevels(feature, counts);
        if (seen.size() == 2) {
            // One column says it all. A value that is neither lies between them, as an average row
            // does.
            view_.inputs.push_back(
                {.feature = feature.spec,
                 .kind = InputKind::IsLevel,
                 .fill = static_cast<double>(counts[seen[1]]) / fitting_.rows.size(),
                 .levels = {std::string(levelName(feature, seen[1])),
                            std::string(levelName(feature, seen[0]))}});
            return;
        }
        if (seen.size() <= mostFlagColumns) {
            for (const std::size_t level : seen) {
                view_.inputs.push_back({.feature = feature.spec,
                                        .kind = InputKind::IsLevel,
                                        .levels = {std::string(levelName(feature, level))}});
            }
            return;
        }
        Input& input = view_.inputs.emplace_back(Input{feature.spec, InputKind::LevelValue});
        LevelRates::Rates rates;
        if (useLabels_) {
            rates = (rates_ ? *rates_ : rates_.emplace(fitting_)).learn(feature);
            input.fill = rates.overall;
            view_.matrix.push_back(std::move(rates.ofTrainingRows));
        }
        for (const std::size_t level : seen) {
            input.levels.emplace_back(levelName(feature, level));
            input.levelValues.push_back(useLabels_ ? rates.ofLevel[level]
                                                   : static_cast<double>(counts[level]) /
                                                         fitting_.rows.size());
        }
    }

    const Fitting& fitting_;
    bool useLabels_;
    TrainingView view_;
    std::optional<LevelRates> rates_;
};

} // namespace

Fitting withEncoding(Fitting fitting, bool useLabels) {
    if (fitting.encoded) {
        return fitting;
    }
    if (fitting.features.empty()) {
        throw InputError(fitting.data().table->name +
                         " has no column that is switched on as a feature.");
    }
    TrainingView view = ViewBuilder(fitting, useLabels).build();
    view.splitter = [&splitter = fitting.splitter, seed = fitting.commonSeed("inner")](
                        std::span<const Row> rows, std::size_t count) {
        std::vector<InnerSplit> splits;
        for (Split& split : splitter.choosingSplits({rows.begin(), rows.end()}, seed, count)) {
            std::vector<Row> train = split.train();
            splits.push_back({std::move(train), std::move(split.test)});
        }
        return splits;
    };
    auto encoding = std::make_shared<const Encoding>(view.inputs);
    fitting.encoded = std::make_shared<const EncodedTraining>(
        EncodedTraining{std::move(encoding), std::move(view)});
    return fitting;
}

} // namespace fraudlens

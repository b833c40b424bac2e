#include "core/fitting/encode.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace fraudlens {
namespace {

template <class ValueOf>
MatrixColumn columnOf(const Feature& feature, const ValueOf& valueOf) {
    std::vector<double> values(rowCountOf(feature));
    for (Row row = 0; row < values.size(); ++row) {
        values[row] = valueOf(row);
    }
    return {std::move(values)};
}

/// Columns of 0 and 1 are the same in every fold, so a feature makes each only once.
struct FlagColumns {
    std::shared_ptr<std::mutex> mutex = std::make_shared<std::mutex>();
    mutable std::map<std::size_t, MatrixColumn> byLevel;
};

template <class IsSet>
MatrixColumn flagColumn(const Feature& feature, std::size_t level, const IsSet& isSet) {
    const auto& flags = feature.cache->get<FlagColumns>([] { return FlagColumns(); });
    const std::scoped_lock lock(*flags.mutex);
    if (!flags.byLevel.contains(level)) {
        std::vector<std::uint8_t> codes(rowCountOf(feature));
        for (Row row = 0; row < codes.size(); ++row) {
            codes[row] = isSet(row) ? 1 : 0;
        }
        flags.byLevel.emplace(level, MatrixColumn{NumberArray(std::move(codes), {0, 1})});
    }
    return flags.byLevel.at(level);
}

MatrixColumn isLevelColumn(const Input& input, const Feature& feature) {
    const auto find = [&](const std::string& name) {
        const std::string wanted = categoryKey(name);
        std::size_t level = 0;
        while (level <= feature.levels.size() && categoryKey(levelName(feature, level)) != wanted) {
            ++level;
        }
        return level;
    };
    const std::size_t level = find(input.levels.front());
    const std::size_t other = find(input.levels.back());
    const std::size_t present = feature.levels.size() + (feature.missing > 0 ? 1 : 0);
    if (input.levels.size() == 1 || (present == 2 && std::max(level, other) < present)) {
        return flagColumn(feature, level, [&](Row row) { return levelOf(feature, row) == level; });
    }
    return columnOf(feature, [&](Row row) {
        const std::size_t own = levelOf(feature, row);
        return own == level ? 1 : own == other ? 0 : input.fill;
    });
}

MatrixColumn levelValueColumn(const Input& input, const Feature& feature) {
    std::unordered_map<std::string, double> learned;
    for (std::size_t known = 0; known < input.levels.size(); ++known) {
        learned.emplace(categoryKey(input.levels[known]), input.levelValues[known]);
    }
    std::vector<double> values(feature.levels.size() + 1, input.fill);
    for (std::size_t level = 0; level < values.size(); ++level) {
        if (const auto found = learned.find(categoryKey(levelName(feature, level)));
            found != learned.end()) {
            values[level] = found->second;
        }
    }
    return columnOf(feature, [&](Row row) { return values[levelOf(feature, row)]; });
}

MatrixColumn inputColumn(const Input& input, const Feature& feature) {
    const auto isMissing = [&](Row row) { return std::isnan(feature.numbers[row]); };
    switch (input.kind) {
    case InputKind::IsLevel:
        return isLevelColumn(input, feature);
    case InputKind::LevelValue:
        return levelValueColumn(input, feature);
    case InputKind::IsMissing:
        return flagColumn(feature, 0, isMissing);
    case InputKind::Value:
        break;
    }
    if (feature.missing == 0) {
        return {.values = feature.numbers, .cache = feature.cache};
    }
    return {feature.numbers.mapped([fill = input.fill](double value) {
        return std::array{value, fill}[std::isnan(value) ? 1 : 0]; // Without a branch.
    })};
}

} // namespace

std::size_t rowCountOf(const Feature& feature) {
    return feature.isCategory() ? feature.codes.size() : feature.numbers.size();
}

std::vector<std::size_t> featurePlaces(std::span<const FeatureSpec> specs,
                                       std::span<const Feature> features) {
    std::unordered_multimap<std::string_view, std::size_t> byName;
    for (std::size_t place = 0; place < features.size(); ++place) {
        byName.emplace(features[place].spec.name, place);
    }
    std::vector<std::size_t> places;
    for (const FeatureSpec& spec : specs) {
        const auto [first, last] = byName.equal_range(spec.name);
        const auto found = std::find_if(
            first, last, [&](const auto& named) { return features[named.second].spec == spec; });
        if (found == last) {
            throw InputError("The model needs the column " + spec.column + ".");
        }
        places.push_back(found->second);
    }
    return places;
}

std::vector<std::size_t> inputPlaces(std::span<const Input> inputs,
                                     std::span<const Feature> features) {
    std::vector<FeatureSpec> specs(inputs.size());
    std::ranges::transform(inputs, specs.begin(), &Input::feature);
    return featurePlaces(specs, features);
}

Matrix encode(std::span<const Input> inputs, std::span<const Feature> features) {
    Matrix matrix;
    for (const std::size_t place : inputPlaces(inputs, features)) {
        matrix.push_back(inputColumn(inputs[matrix.size()], features[place]));
    }
    return matrix;
}

std::vector<ColumnChange> encodeChanges(const Encoding& encoding,
                                        std::span<const FeatureChange> changes,
                                        const std::stop_token& stop) {
    std::unordered_map<std::string_view, std::vector<std::size_t>> inputsOfColumn;
    for (std::size_t input = 0; input < encoding.size(); ++input) {
        inputsOfColumn[encoding[input].feature.column].push_back(input);
    }
    std::vector<ColumnChange> encoded(changes.size());
    parallelFor(changes.size(), [&](std::size_t place) {
        throwIfStopped(stop);
        std::set<std::size_t> inputs;
        for (const Feature& feature : changes[place]) {
            if (const auto found = inputsOfColumn.find(feature.spec.column);
                found != inputsOfColumn.end()) {
                inputs.insert(found->second.begin(), found->second.end());
            }
        }
        for (const std::size_t input : inputs) {
            encoded[place].emplace_back(input,
                                        encode({&encoding[input], 1}, changes[place]).front());
        }
    });
    return encoded;
}

std::vector<FeatureColumn> featuresByColumn(std::span<const Feature> features,
                                            std::span<const FeatureSpec> read) {
    std::vector<FeatureColumn> columns;
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
        const auto [place, isNew] =
            places.try_emplace(features[feature].spec.column, columns.size());
        if (isNew) {
            columns.emplace_back();
        }
        columns[place->second].features.push_back(feature);
    }
    for (const FeatureSpec& spec : read) {
        columns[places.at(spec.column)].isRead = true;
    }
    return columns;
}

std::vector<FeatureSpec> featuresOf(std::span<const Input> inputs) {
    std::vector<FeatureSpec> specs;
    for (const Input& input : inputs) {
        if (specs.empty() || specs.back() != input.feature) {
            specs.push_back(input.feature);
        }
    }
    return specs;
}

void addMissingFeatures(std::vector<FeatureSpec>& specs, std::span<const FeatureSpec> more) {
    std::unordered_set<std::string> names;
    for (const FeatureSpec& spec : specs) {
        names.insert(spec.name);
    }
    for (const FeatureSpec& spec : more) {
        if (names.insert(spec.name).second) {
            specs.push_back(spec);
        }
    }
}

Feature takeRows(const Feature& feature, std::span<const Row> rows) {
    return takeRows({&feature, 1}, rows).front();
}

namespace {

/// Gives a part of a feature its own count of missing values, and its own cache.
Feature finishPart(Feature part) {
    part.cache = std::make_shared<Cache>();
    if (part.missing > 0) {
        part.missing = static_cast<std::size_t>(std::ranges::count(part.codes, missingCode)) +
                       part.numbers.countNan();
    }
    return part;
}

/// It shares the values, which in a log that is in order saves a copy for every fit.
Feature rangeOf(Feature feature, Row first, std::size_t count) {
    if (feature.isCategory()) {
        feature.codes = feature.codes.subspan(first, count);
    } else {
        feature.numbers = feature.numbers.part(first, count);
    }
    return finishPart(std::move(feature));
}

Feature copyOf(Feature feature, std::span<const Row> rows) {
    struct TakenCodes {
        std::vector<std::uint32_t> codes;
        std::shared_ptr<const void> levelsOwner;
    };
    if (feature.isCategory()) {
        const auto taken = std::make_shared<TakenCodes>(
            TakenCodes{std::vector<std::uint32_t>(rows.size()), feature.owner});
        std::ranges::transform(rows, taken->codes.begin(),
                               [codes = feature.codes](Row row) { return codes[row]; });
        feature.codes = taken->codes;
        feature.owner = taken;
    } else {
        feature.numbers = feature.numbers.take(rows);
    }
    return finishPart(std::move(feature));
}

} // namespace

std::vector<Feature> takeRows(std::span<const Feature> features, std::span<const Row> rows) {
    const bool consecutive = isRange(rows);
    std::vector<Feature> taken;
    for (const Feature& feature : features) {
        taken.push_back(consecutive ? rangeOf(feature, rows.front(), rows.size())
                                    : copyOf(feature, rows));
    }
    return taken;
}

} // namespace fraudlens

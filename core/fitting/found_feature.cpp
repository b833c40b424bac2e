#include "core/fitting/found_feature.h"

#include "core/base/format.h"
#include "core/base/grouping.h"
#include "core/fitting/encode.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace fraudlens {
namespace {

using FoundKind = FoundFeature::Kind;

Feature featureOfColumn(Column column) {
    const auto owned = std::make_shared<const Column>(std::move(column));
    const bool coded = owned->isCoded();
    const std::size_t missing =
        coded ? static_cast<std::size_t>(std::ranges::count(owned->codes, missingCode))
              : owned->numbers.countNan();
    return {.spec = {.kind = coded ? FeatureKind::Category : FeatureKind::Number},
            .numbers = owned->numbers,
            .codes = owned->codes,
            .levels = owned->levels,
            .missing = missing,
            .owner = owned};
}

const Feature& sourceAmong(std::span<const Feature> features, const FeatureSpec& spec) {
    return features[featurePlaces({&spec, 1}, features).front()];
}

std::vector<double> quantityOf(const FoundFeature& found, std::span<const Feature> features) {
    std::vector<double> first = sourceAmong(features, found.numbers.front()).numbers.toVector();
    if (found.numbers.size() == 1) {
        return first;
    }
    std::vector<double> scratch;
    return combined(
        found.kind, first,
        sourceAmong(features, found.numbers.back()).numbers.read(0, first.size(), scratch));
}

Feature keyOf(const FoundFeature& found, std::span<const Feature> features) {
    Feature first = asCategory(sourceAmong(features, found.keys.front()));
    if (found.keys.size() == 1) {
        return first;
    }
    const Feature second = asCategory(sourceAmong(features, found.keys.back()));
    Column pairs{.kind = ColumnKind::Category,
                 .codes = std::vector<std::uint32_t>(first.codes.size())};
    std::unordered_map<std::uint64_t, std::uint32_t> codes;
    for (Row row = 0; row < pairs.codes.size(); ++row) {
        const auto [known, isNew] = codes.try_emplace(
            std::uint64_t{first.codes[row]} << 32U | second.codes[row], codes.size());
        if (isNew) {
            pairs.levels.push_back(
                fmt::format("{}{}{}", categoryKey(levelName(first, levelOf(first, row))), keyJoint,
                            categoryKey(levelName(second, levelOf(second, row)))));
        }
        pairs.codes[row] = known->second;
    }
    return featureOfColumn(std::move(pairs));
}

/// For each row, what `ofLevel` gives its key.
template <class OfLevel>
std::vector<double> byKey(const Feature& key, const OfLevel& ofLevel) {
    std::vector<double> ofLevels(key.levels.size() + 1);
    for (std::size_t level = 0; level < ofLevels.size(); ++level) {
        ofLevels[level] = ofLevel(categoryKey(levelName(key, level)));
    }
    std::vector<double> values(key.codes.size());
    for (Row row = 0; row < values.size(); ++row) {
        values[row] = ofLevels[levelOf(key, row)];
    }
    return values;
}

std::string namesOf(std::span<const FeatureSpec> specs, std::string_view joint) {
    std::vector<std::string> names(specs.size());
    std::ranges::transform(specs, names.begin(), &FeatureSpec::shownName);
    return fmt::to_string(fmt::join(names, joint));
}

} // namespace

std::vector<double> combined(FoundKind kind, std::span<const double> first,
                             std::span<const double> second) {
    std::vector<double> values(first.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double value =
            kind == FoundKind::Difference ? first[row] - second[row] : first[row] / second[row];
        values[row] = std::isfinite(value) ? value : std::nan("");
    }
    return values;
}

Feature asCategory(const Feature& feature) {
    if (feature.isCategory()) {
        return feature;
    }
    constexpr double largestCode = 1e15;
    const Column whole{.numbers = feature.numbers.mapped([](double value) {
        return value == std::floor(value) && std::abs(value) < largestCode ? value + 0.0
                                                                           : std::nan("");
    })};
    Column coded{.kind = ColumnKind::Category};
    for (const DistinctValue& value : distinctValues(whole, missingCode, {}, &coded.codes)) {
        coded.levels.push_back(numberText(whole.numbers[value.firstRow]));
    }
    return featureOfColumn(std::move(coded));
}

double FoundFeature::unlisted() const {
    return kind == Kind::Count ? 1 : std::nan("");
}

std::vector<FeatureSpec> FoundFeature::sources() const {
    std::vector<FeatureSpec> specs = numbers;
    addMissingFeatures(specs, keys);
    return specs;
}

FeatureSpec FoundFeature::spec() const {
    const std::string quantity = namesOf(numbers, kind == Kind::Difference ? " − " : " ÷ ");
    const std::string key = namesOf(keys, keyJoint);
    std::string name = quantity;
    if (kind == Kind::AgainstUsual) {
        name = fmt::format("{}, against its {}'s usual", quantity, key);
    } else if (kind == Kind::Category) {
        name = keys.size() == 1 ? key + " as a category" : key;
    } else if (kind == Kind::Count) {
        name = key + ", how common";
    } else if (kind == Kind::Number) {
        name = key + " as a number";
    }
    return {name, name, kind == Kind::Category ? FeatureKind::Category : FeatureKind::Number};
}

bool FoundFeature::isSound() const {
    const bool arithmetic = kind == Kind::Ratio || kind == Kind::Difference;
    const bool fitting = arithmetic
                             ? numbers.size() == 2 && keys.empty()
                             : numbers.empty() == (kind != Kind::AgainstUsual) && !keys.empty();
    return fitting && numbers.size() <= 2 && keys.size() <= 2 && levels.size() == values.size() &&
           std::ranges::is_sorted(levels) &&
           std::ranges::count(numbers, FeatureKind::Category, &FeatureSpec::kind) == 0;
}

void FoundFeature::learn(std::span<const Feature> features, std::span<const Row> rows) {
    constexpr std::size_t fewestForMedian = 3;
    if (kind != Kind::AgainstUsual && kind != Kind::Count) {
        return;
    }
    const Feature key = keyOf(*this, features);
    const std::vector<double> quantity =
        kind == Kind::Count ? std::vector<double>() : quantityOf(*this, features);
    std::vector<std::uint32_t> keyLevels(key.codes.size());
    for (const Row row : rows) {
        keyLevels[row] = static_cast<std::uint32_t>(levelOf(key, row));
    }
    const Grouping groups =
        groupByCodes(RowSet(keyLevels.size(), rows), keyLevels, key.levels.size() + 1);
    std::map<std::string, double> table;
    std::vector<double> present;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        double value = static_cast<double>(groups[group].size());
        if (kind == Kind::AgainstUsual) {
            present.clear();
            for (const Row row : groups[group]) {
                if (!std::isnan(quantity[row])) {
                    present.push_back(quantity[row]);
                }
            }
            const auto median = present.begin() + std::ssize(present) / 2;
            std::ranges::nth_element(present, median);
            value = present.size() < fewestForMedian ? 0 : *median;
        }
        if (value != 0 && value != unlisted()) {
            table.emplace(categoryKey(levelName(key, keyLevels[groups[group].front()])), value);
        }
    }
    levels.clear();
    values.clear();
    for (const auto& [level, value] : table) {
        levels.push_back(level);
        values.push_back(value);
    }
}

Feature FoundFeature::madeFrom(std::span<const Feature> features) const {
    const auto listed = [this](const std::string& level) {
        const auto place = std::ranges::lower_bound(levels, level);
        return place != levels.end() && *place == level ? values[place - levels.begin()]
                                                        : unlisted();
    };
    Feature made;
    if (keys.empty()) {
        made = featureOfColumn({.numbers = quantityOf(*this, features)});
    } else if (const Feature key = keyOf(*this, features); kind == Kind::Category) {
        made = key;
        made.cache = std::make_shared<Cache>();
    } else if (kind == Kind::Number) {
        made = featureOfColumn(
            {.numbers = byKey(key, [](const std::string& level) {
                 const bool digits = level.size() <= 15 && std::ranges::all_of(level, isDigit);
                 return (digits ? parseExact(level) : std::nullopt).value_or(std::nan(""));
             })});
    } else if (kind == Kind::Count) {
        made = featureOfColumn({.numbers = byKey(key, listed)});
        made.words = {namesOf(keys, keyJoint) + " seen ", " times in training"};
    } else {
        made = featureOfColumn(
            {.numbers = combined(kind, quantityOf(*this, features), byKey(key, listed))});
        made.words = {namesOf(numbers, " ÷ ") + ", ",
                      " times this " + namesOf(keys, keyJoint) + "'s usual"};
    }
    made.spec = spec();
    return made;
}

std::vector<Feature> withFound(std::vector<Feature> features, std::span<const FoundFeature> found) {
    std::vector<Feature> made(found.size());
    parallelFor(found.size(),
                [&](std::size_t place) { made[place] = found[place].madeFrom(features); });
    features.insert(features.end(), made.begin(), made.end());
    return features;
}

} // namespace fraudlens

#include "core/roles/classes.h"

#include "core/base/format.h"
#include "core/table/distinct.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace fraudlens::guessing {

std::string classKey(std::string_view value) {
    value = trimmed(value);
    // Python's bytes, as they come out of ARFF files: b'1'.
    if (value.starts_with("b'") && value.ends_with('\'')) {
        value.remove_prefix(1);
    }
    if (value.size() > 2 && value.front() == '\'' && value.back() == '\'') {
        value = value.substr(1, value.size() - 2);
    }
    const auto number = parseExact(value.starts_with('+') ? value.substr(1) : value);
    if (number && std::abs(*number) < 1e15) {
        return numberText(*number);
    }
    return isOneOf(value, "true yes") ? "1" : isOneOf(value, "false no") ? "0" : lowerCase(value);
}

std::optional<std::vector<LabelClass>> classesOf(const Column& column, std::size_t most,
                                                 const std::stop_token& stop) {
    std::vector<DistinctValue> values = distinctValues(column, most, stop);
    if (values.size() > most) {
        return std::nullopt;
    }
    std::ranges::sort(values, std::greater(), [](const DistinctValue& value) {
        return std::pair(value.count, ~value.firstRow);
    });
    std::vector<LabelClass> classes;
    std::map<std::string, std::size_t> places;
    for (const DistinctValue& value : values) {
        std::string text = column.text(value.firstRow);
        const auto [place, added] = places.emplace(classKey(text), classes.size());
        if (added) {
            classes.push_back({std::move(text), 0});
        }
        classes[place->second].count += value.count;
    }
    std::ranges::sort(classes, [](const LabelClass& one, const LabelClass& other) {
        return std::tie(other.count, one.value) < std::tie(one.count, other.value);
    });
    return classes;
}

const LabelClass* affirmativeOf(std::span<const LabelClass> classes) {
    for (std::size_t side = 0; side < 2 && classes.size() == 2; ++side) {
        const std::string own = classKey(classes[side].value);
        const std::string other = classKey(classes[1 - side].value);
        if (isOneOf(own, "fraud fraudulent") ||
            (isOneOf(own, "1 y t") && isOneOf(other, "0 -1 n f"))) {
            return &classes[side];
        }
    }
    return nullptr;
}

const LabelClass* findClass(std::span<const LabelClass> classes, std::string_view value) {
    const auto found = std::ranges::find(classes, classKey(value),
                                         [](const LabelClass& one) { return classKey(one.value); });
    return found == classes.end() ? nullptr : &*found;
}

std::string listClasses(std::span<const LabelClass> classes) {
    std::vector<std::string> items;
    for (const LabelClass& one : classes) {
        items.push_back(
            fmt::format("{} ({})", shortened(one.value), formatCount(one.count, "row", "rows")));
    }
    return shortList(items, 20);
}

void decidePositive(const Table& table, Roles& roles, const std::stop_token& stop) {
    constexpr std::size_t mostClasses = 1000;
    const Column& column = table.columns[*roles.label];
    auto found = classesOf(column, mostClasses, stop);
    if (!found) {
        throw InputError(fmt::format("{}: {} cannot be the label: it has over {} different values.",
                                     table.name, column.name, formatCount(mostClasses)));
    }
    roles.classes = std::move(*found);
    const std::vector<LabelClass>& classes = roles.classes;
    const LabelClass* positive = nullptr;
    if (classes.size() < 2) {
        roles.positiveReason = "There are not two classes.";
    } else if (const auto& stated = roles.choices.positive) {
        positive = findClass(classes, *stated);
        if (positive == nullptr) {
            throw InputError(fmt::format("{}: no row has \"{}\" as its {}. The values are {}.",
                                         table.name, *stated, column.name, listClasses(classes)));
        }
        roles.positiveReason = "You chose it.";
    } else if (classes.size() > 2) {
        roles.positiveReason = "There are more than two classes: pick one against the rest.";
    } else if (positive = affirmativeOf(classes); positive != nullptr) {
        roles.positiveReason = "It is the value that says yes.";
    } else if (classes[0].count > classes[1].count) {
        positive = &classes[1];
        roles.positiveReason = "It is the rarer value.";
    } else {
        roles.positiveReason = "Both values are equally common: pick one.";
    }
    if (positive != nullptr) {
        roles.positive = positive->value;
    }
}

} // namespace fraudlens::guessing

namespace fraudlens {

std::vector<std::uint8_t> labelsOf(const Column& column, std::string_view positive,
                                   const std::stop_token& stop) {
    const std::string key = guessing::classKey(positive);
    std::vector<std::uint32_t> codes;
    std::vector<std::uint8_t> ofValue;
    for (const DistinctValue& value : distinctValues(column, missingCode, stop, &codes)) {
        ofValue.push_back(guessing::classKey(column.text(value.firstRow)) == key ? 1 : 0);
    }
    std::vector<std::uint8_t> labels(codes.size());
    std::ranges::transform(codes, labels.begin(), [&](std::uint32_t code) {
        return code == missingCode ? noLabel : ofValue[code];
    });
    return labels;
}

} // namespace fraudlens

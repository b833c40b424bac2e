#include "core/roles/classes.h"

#include "core/base/format.h"
#include "core/roles/picks.h"
#include "core/table/distinct.h"
#include "core/table/name_words.h"
#include "core/table/presets.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace fraudlens::guessing {

namespace {

/// Whether "yes" is what most rows are, under a name that does not say what it is yes to.
bool isUsualCase(const Table& table, const Column& label, std::span<const LabelClass> classes,
                 const LabelClass& yes) {
    const auto speaksOfRareEvent = [&](auto... hints) {
        return NameWords(label.name).has(hints...) || hintsAtAny(classKey(yes.value), hints...);
    };
    const bool named = speaksOfRareEvent(
        hint::fraud, hint::fraudulent, hint::isFraud, hint::foreignFraud, hint::chargeback,
        hint::churn, hint::leaving, hint::loanDefault, hint::anomaly, hint::otherRareEvent);
    return 3 * yes.count > 2 * (classes[0].count + classes[1].count) && !named &&
           !presetLabelsFraud(table);
}

} // namespace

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

std::optional<LabelClass> takeUninspected(std::vector<LabelClass>& classes,
                                          const std::optional<std::string>& stated) {
    const auto found = std::ranges::find_if(classes, [&](const LabelClass& one) {
        return stated ? classKey(one.value) == classKey(*stated)
                      : classes.size() == 3 && NameWords(one.value).is(hint::uninspected);
    });
    if (found == classes.end()) {
        return std::nullopt;
    }
    LabelClass taken = std::move(*found);
    classes.erase(found);
    return taken;
}

const LabelClass* affirmativeOf(std::span<const LabelClass> classes) {
    for (std::size_t side = 0; side < 2 && classes.size() == 2; ++side) {
        const std::string own = classKey(classes[side].value);
        const std::string other = classKey(classes[1 - side].value);
        if (hintsAtAny(own, hint::fraud, hint::fraudulent) ||
            (hintsAt(own, hint::yes) && hintsAt(other, hint::no))) {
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
    const RoleChoices& choices = roles.choices;
    // A user who names a class has said what the others are.
    std::optional<std::string> stated = choices.unlabelled;
    if (!stated &&
        (choices.negative || NameWords(choices.positive.value_or("")).is(hint::uninspected))) {
        stated = "";
    }
    if (const std::optional<LabelClass> none = takeUninspected(roles.classes, stated)) {
        roles.labelRule.unlabelled = none->value;
        roles.uninspected = none->count;
    } else if (stated && !stated->empty() && *stated != "none") {
        throw InputError(fmt::format("{}: no row has \"{}\" as its {}. The values are {}.",
                                     table.name, *stated, column.name, listClasses(classes)));
    }
    const auto decide = [&](const LabelClass& one, const char* reason) {
        roles.positive = roles.labelRule.value = one.value;
        roles.positiveReason = reason;
    };
    const auto named = [&](const std::string& value) -> const LabelClass& {
        const LabelClass* const one = findClass(classes, value);
        if (one == nullptr) {
            throw InputError(fmt::format("{}: no row has \"{}\" as its {}. The values are {}.",
                                         table.name, value, column.name, listClasses(classes)));
        }
        return *one;
    };
    const LabelClass* const yes = affirmativeOf(classes);
    roles.labelRule.truth = yes != nullptr;
    if (choices.positive && choices.negative) {
        throw InputError("State the positive value or the negative one, not both.");
    }
    // A row that a lookup table, such as one of verdicts, does not name has no label.
    const bool lookedUp = std::ranges::any_of(table.additions, [&](const Addition& addition) {
        return std::ranges::count(addition.columns, column.name, &Addition::AddedColumn::name) > 0;
    });
    if (classes.size() == 1 && column.missing > 0 && !lookedUp && !choices.negative &&
        (choices.positive || hintsAtAny(classKey(classes[0].value), hint::yes, hint::tick,
                                        hint::fraud, hint::fraudulent))) {
        decide(choices.positive ? named(*choices.positive) : classes[0], "It is the only value.");
        roles.labelRule.blankIsNegative = roles.labelRule.truth = true;
    } else if (classes.size() < 2) {
        roles.positiveReason = "There are not two classes.";
    } else if (choices.positive) {
        decide(named(*choices.positive), "You chose it.");
    } else if (choices.negative && classes.size() == 2) {
        decide(classes[&named(*choices.negative) == classes.data() ? 1 : 0],
               "You chose the other.");
    } else if (choices.negative) {
        decide(named(*choices.negative), "You chose the negative value.");
        roles.labelRule.allBut = true;
        roles.positive = "not " + roles.labelRule.value;
    } else if (classes.size() > 2) {
        roles.positiveReason = "There are more than two classes: pick one against the rest.";
    } else if (yes != nullptr && !isUsualCase(table, column, classes, *yes)) {
        decide(*yes, "It is the value that says yes.");
    } else if (classes[0].count > classes[1].count) {
        decide(classes[1], "It is the rarer value.");
    } else {
        roles.positiveReason = "Both values are equally common: pick one.";
    }
}

} // namespace fraudlens::guessing

namespace fraudlens {

std::string labelKey(std::string_view value, const LabelRule& rule) {
    std::string key = guessing::classKey(value);
    return !rule.truth                                                 ? key
           : hintsAtAny(key, hint::yes, hint::fraud, hint::fraudulent) ? "1"
           : hintsAt(key, hint::no)                                    ? "0"
                                                                       : key;
}

std::vector<std::uint8_t> labelsOf(const Column& column, const LabelRule& rule,
                                   const std::stop_token& stop) {
    const std::string key = labelKey(rule.value, rule);
    const std::uint8_t blank = rule.blankIsNegative ? 0 : noLabel;
    std::vector<std::uint32_t> codes;
    std::vector<std::uint8_t> ofValue;
    for (const DistinctValue& value : distinctValues(column, missingCode, stop, &codes)) {
        const std::string own = labelKey(column.text(value.firstRow), rule);
        if (!rule.unlabelled.empty() && own == labelKey(rule.unlabelled, rule)) {
            ofValue.push_back(noLabel);
        } else {
            ofValue.push_back((own == key) != rule.allBut ? 1 : 0);
        }
    }
    std::vector<std::uint8_t> labels(codes.size());
    std::ranges::transform(codes, labels.begin(), [&](std::uint32_t code) {
        return code == missingCode ? blank : ofValue[code];
    });
    return labels;
}

} // namespace fraudlens

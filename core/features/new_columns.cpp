#include "core/features/new_columns.h"

#include "core/features/feature_terms.h"
#include "core/roles/value_shapes.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_terms.h"
#include "core/table/expression_text.h"
#include "core/table/expression_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

void requireFreeName(const FilterScope& scope, const std::string& name) {
    if (trimmed(name).empty()) {
        throw InputError("A new column needs a name.");
    }
    if (isName(scope, name)) {
        throw InputError(
            fmt::format("There is already a column \"{}\". Give the new one another name.", name));
    }
}

void requireUnused(const Dataset& data, const std::string& name) {
    for (const ComputedColumn& column : data.plan.computed) {
        if (std::ranges::count(columnsOf(column.expression), name) > 0) {
            throw InputError(
                fmt::format("{} is made from {}. Change that one first.", column.name, name));
        }
    }
}

/// An input that keeps a new column from the models.
struct Taint {
    std::string sentence;
    bool isLabel = false; ///< Then the user cannot overrule it.
};

std::optional<Taint> taintOf(const Dataset& data, const std::string& name) {
    std::optional<Taint> taint;
    for (const std::string& input : data.plan.withInputs({name})) {
        const std::optional<std::size_t> place = data.table->find(input);
        if (!place) {
            continue;
        }
        if (place == data.roles.label || place == data.roles.labelTime) {
            return Taint{
                fmt::format(
                    "{} is made from {}, which gives the label away, so it is not a feature.", name,
                    input),
                true};
        }
        const ColumnRole& part = data.roles.columns[*place];
        const bool unsafe = part.concern == Concern::Leak || part.concern == Concern::Future ||
                            part.concern == Concern::Score;
        if (!part.feature && (unsafe || part.role == Role::Fold)) {
            taint = {fmt::format("{} is left out, as it is made from {}, which {}.", name, input,
                                 unsafe ? "may give the label away" : "gives the folds")};
        }
    }
    return taint;
}

bool isAskedFor(const RoleChoices& choices, const std::string& name) {
    return findName(choices.features, name) || findName(choices.keep, name);
}

} // namespace

NewColumn parseNewColumn(std::string_view text) {
    text = trimmed(text);
    const std::size_t nameEnd = text.starts_with('`') ? endOfQuote(text, 0) : 0;
    const std::size_t equals = text.find('=', nameEnd);
    const std::string_view name = trimmed(text.substr(0, equals));
    if (equals == std::string_view::npos || name.empty() ||
        (nameEnd == 0 && name.find_first_of("<>!") != std::string_view::npos)) {
        throw InputError("Write NAME = FORMULA, as in \"used = amount / credit_limit\".");
    }
    return {nameEnd + 1 == name.size() && nameEnd > 0 ? outOfQuotes(name) : std::string(name),
            std::string(trimmed(text.substr(equals + 1)))};
}

std::string newColumnText(const NewColumn& column) {
    return nameInCondition(column.name) + " = " + column.formula;
}

FilterScope formulaScopeOf(const Dataset& data, std::size_t place) {
    FilterScope scope = scopeOf(data);
    scope.words = false;
    for (std::size_t later = place; later < data.plan.computed.size(); ++later) {
        scope.barred[data.plan.computed[later].name] = "is not worked out before this column.";
    }
    return scope;
}

Expression parseFormula(const FilterScope& scope, std::string_view formula) {
    const Expression typed = parseValue(scope, formula);
    if (typed.type == ValueType::Time) {
        throw FilterError("A new column cannot be a time. Take a part of it, as with hour or days.",
                          0, formula.size());
    }
    // By way of its stored text, so that a saved model has the very same tree.
    try {
        return parseValue(scope, textOf(typed, Quoting::Always));
    } catch (const FilterError& error) {
        throw FilterError(error.what(), 0, formula.size());
    }
}

Column addNewColumn(Dataset& data, const NewColumn& column, const std::stop_token& stop) {
    const FilterScope scope = formulaScopeOf(data, data.plan.computed.size());
    requireFreeName(scope, column.name);
    try {
        data.plan.computed.push_back({column.name, parseFormula(scope, column.formula)});
    } catch (const FilterError& error) {
        throw InputError(fmt::format("In the new column {}: {}", column.name, error.what()));
    }
    Column values = valuesOf(scope, data.plan.computed.back().expression, stop);
    values.name = column.name;
    return values;
}

std::vector<NewColumn> spareColumns(const Dataset& data) {
    std::vector<NewColumn> spares;
    for (std::size_t place = 0; place < data.roles.columns.size(); ++place) {
        if (!data.roles.columns[place].freeText) {
            continue;
        }
        const Column& column = data.table->columns[place];
        const auto add = [&](std::string_view measure, std::string formula) {
            std::string name = column.name + std::string(measure);
            if (!data.table->find(name) && !data.roles.choices.makesColumn(name)) {
                spares.push_back({std::move(name), std::move(formula)});
            }
        };
        const std::string text = inQuotes(column.name, '`');
        add(text_measure::length, fmt::format("length({})", text));
        add(text_measure::digits, fmt::format("digits({0}) / length({0})", text));
        if (guessing::holdsAddresses(column)) {
            add(text_measure::domain, fmt::format("domain({})", text));
        } else {
            add(text_measure::capitals, fmt::format("capitals({0}) / length({0})", text));
        }
    }
    return spares;
}

std::vector<FeatureSpec> newFeatureSpecs(const Dataset& data) {
    const RoleChoices& choices = data.roles.choices;
    std::vector<FeatureSpec> specs;
    for (const ComputedColumn& column : data.plan.computed) {
        const std::string& name = column.name;
        const std::optional<Taint> taint = taintOf(data, name);
        if (taint && taint->isLabel && isAskedFor(choices, name)) {
            throw InputError(data.table->name + ": " + taint->sentence);
        }
        FeatureSpec spec = column.spec();
        spec.spare = spec.spare && !isAskedFor(choices, name);
        const bool lacksHistory = choices.noHistory && !data.historyUsedBy({spec}).empty();
        if (isWanted(choices, name) && !lacksHistory && (!taint || isAskedFor(choices, name))) {
            specs.push_back(spec);
        }
    }
    std::ranges::stable_partition(specs, [](const FeatureSpec& spec) { return !spec.spare; });
    return specs;
}

std::vector<Finding> newColumnFindings(const Dataset& data) {
    const RoleChoices& choices = data.roles.choices;
    std::vector<Finding> findings;
    for (const ComputedColumn& column : data.plan.computed) {
        const std::optional<Taint> taint = taintOf(data, column.name);
        if (!taint || !isWanted(choices, column.name) || isAskedFor(choices, column.name)) {
            continue;
        }
        Finding& finding =
            findings.emplace_back(Finding{FindingKind::Leak, column.name, taint->sentence});
        if (!taint->isLabel) {
            finding.undo = {"Use as a feature", choices};
            finding.undo->choices->keep.push_back(column.name);
        }
    }
    return findings;
}

RoleChoices withNewColumn(const Dataset& data, std::size_t place, const NewColumn& column,
                          bool wanted) {
    RoleChoices choices = data.roles.choices;
    const FilterScope scope = formulaScopeOf(data, place);
    const bool exists = place < choices.newColumns.size();
    if (!exists || lowerCase(choices.newColumns[place].name) != lowerCase(column.name)) {
        requireFreeName(scope, column.name);
    }
    std::ignore = parseFormula(scope, column.formula);
    if (exists) {
        const std::string before = std::exchange(choices.newColumns[place], column).name;
        if (before != column.name) {
            requireUnused(data, before);
        }
        for (std::vector<std::string>* names :
             {&choices.features, &choices.ignore, &choices.keep}) {
            std::ranges::replace(*names, before, column.name);
        }
    } else {
        choices.newColumns.push_back(column);
    }
    std::erase(choices.ignore, column.name);
    if (!wanted) {
        choices.ignore.push_back(column.name);
    } else if (!isWanted(choices, column.name)) {
        choices.features.push_back(column.name);
    }
    return choices;
}

RoleChoices withoutNewColumn(const Dataset& data, std::size_t place) {
    const std::string& name = data.roles.choices.newColumns.at(place).name;
    requireUnused(data, name);
    RoleChoices choices = withoutColumn(data.roles.choices, name);
    choices.newColumns.erase(choices.newColumns.begin() + static_cast<std::ptrdiff_t>(place));
    return choices;
}

} // namespace fraudlens

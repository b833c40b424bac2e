#include "core/table/expression.h"

#include "core/table/cell_values.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

const Column* columnIn(const FilterScope& scope, std::string_view name) {
    if (scope.time && name == scope.timeName) {
        return scope.time.get();
    }
    const Table& table =
        scope.derived != nullptr && scope.derived->find(name) ? *scope.derived : scope.table;
    const std::optional<std::size_t> place = table.find(name);
    if (!place) {
        return nullptr;
    }
    const Column& column = table.columns[*place];
    if (const auto barred = scope.barred.find(column.name); barred != scope.barred.end()) {
        throw InputError(barred->first + " " + barred->second);
    }
    return &column;
}

std::vector<std::string_view> namesIn(const FilterScope& scope) {
    std::vector<std::string_view> names;
    std::ranges::transform(scope.table.columns, std::back_inserter(names), &Column::name);
    if (scope.time) {
        names.emplace_back(scope.timeName);
    }
    if (scope.derived != nullptr) {
        std::ranges::transform(scope.derived->columns, std::back_inserter(names), &Column::name);
    }
    std::ranges::transform(scope.aliases, std::back_inserter(names), &FilterScope::Alias::name);
    return names;
}

std::vector<std::string> columnsOf(const Expression& expression) {
    if (expression.kind == Expression::Kind::Column) {
        return {expression.text};
    }
    std::vector<std::string> names;
    for (const Expression& argument : expression.arguments) {
        for (std::string& name : columnsOf(argument)) {
            if (std::ranges::find(names, name) == names.end()) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

Expression typedLiteral(const Table& table, ValueType type, std::string_view text) {
    const bool number = type == ValueType::Number;
    const auto readings = number ? reading::readNumber(text) : reading::readDateTime(text);
    // Numbers are shown with a point, whatever the file has.
    const bool second =
        std::isnan(readings.first) || (!number && !std::isnan(readings.second) &&
                                       table.resolved.dateOrder == DateOrder::MonthFirst);
    const double value = second ? readings.second : readings.first;
    const bool wholeDay = !number && text.find(':') == std::string_view::npos;
    return {.type = type,
            .number = value,
            .upTo = wholeDay ? std::nextafter(value + secondsPerDay, value) : value};
}

ValueType typeOf(const Column& column) {
    return column.isCoded()                    ? ValueType::Text
           : column.kind == ColumnKind::Number ? ValueType::Number
                                               : ValueType::Time;
}

} // namespace fraudlens

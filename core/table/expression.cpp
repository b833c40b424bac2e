#include "core/table/expression.h"

#include "core/table/cell_values.h"

#include <cmath>

namespace fraudlens {

const Column* columnIn(const FilterScope& scope, std::string_view name) {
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

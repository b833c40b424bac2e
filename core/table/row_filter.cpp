#include "core/table/row_filter.h"

#include "core/table/expression.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {

RowTest parseFilter(const FilterScope& scope, std::string_view filter,
                    const std::stop_token& stop) {
    if (scope.words && trimmed(filter).empty()) {
        return [](Row) { return true; };
    }
    return testOf(scope, parseCondition(scope, filter), stop);
}

std::string exampleCondition(const Table& table) {
    const Column& column = *std::ranges::max_element(table.columns, {}, [](const Column& one) {
        const bool number = one.kind == ColumnKind::Number;
        return std::pair(
            number && NameWords(one.name).has(hint::amount, hint::price, hint::valueOrSum), number);
    });
    const std::string name = shortened(column.name, 30);
    return name + (column.kind == ColumnKind::Number ? " > " : " = ") +
           (column.isMissing(0) ? "1" : shortened(column.text(0), 20));
}

} // namespace fraudlens

#include "core/present/expression_words.h"

#include "core/base/format.h"
#include "core/features/new_columns.h"
#include "core/table/expression_hints.h"
#include "core/table/expression_text.h"
#include "core/table/expression_values.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

ExpressionPreview previewCondition(const Dataset& data, const FilterScope& scope,
                                   std::string_view condition, const std::stop_token& stop) {
    const Expression tree = parseCondition(scope, condition);
    const RowSet rows = rowsWhere(scope, tree, stop);
    std::string result = formatCount(rows.count(), "row", "rows");
    if (data.hasLabel()) {
        std::size_t labelled = 0;
        std::size_t positives = 0;
        for (const Row row : data.rows) {
            labelled += rows.contains(row) ? 1 : 0;
            positives += rows.contains(row) ? data.labels[row] : 0;
        }
        if (labelled > 0) {
            result += fmt::format(
                ", {} ({})", formatCount(positives, data.wording.positive, data.wording.positives),
                formatPercent(static_cast<double>(positives) / labelled));
        }
    }
    return {result, unheldValues(scope, tree, stop)};
}

ExpressionPreview previewFormula(const FilterScope& scope, std::string_view formula,
                                 const std::stop_token& stop) {
    constexpr std::size_t shown = 6;
    const Expression tree = parseFormula(scope, formula);
    const Column values = valuesOf(scope, tree, stop);
    std::vector<std::string> first(std::min(shown, scope.table.rowCount));
    for (Row row = 0; row < first.size(); ++row) {
        first[row] = values.isMissing(row) ? "missing" : shortened(values.briefText(row), 24);
    }
    std::string result =
        fmt::format("{}{}\nFirst rows: {}", tree.type == ValueType::Truth ? "1 where " : "",
                    shortened(wordsOf(tree), 200), fmt::join(first, "  ·  "));
    if (values.isCoded()) {
        result += fmt::format("\nIt has {}.", formatCount(values.levels.size(), "value", "values"));
    }
    if (values.missing > 0) {
        result += fmt::format("\nIt is missing in {}.", formatCount(values.missing, "row", "rows"));
    }
    return {result, unheldValues(scope, tree, stop)};
}

} // namespace fraudlens

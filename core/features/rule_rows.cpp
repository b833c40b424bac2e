#include "core/features/rule_rows.h"

#include "core/features/feature_terms.h"
#include "core/table/expression_lists.h"
#include "core/table/expression_values.h"
#include "core/table/words.h"

#include <algorithm>

namespace fraudlens {
namespace {

bool holdsUndatedList(const Expression& node) {
    if (const Expression* test = fileTestOf(node)) {
        return test == &node;
    }
    return std::ranges::any_of(node.arguments, holdsUndatedList);
}

} // namespace

RowSet ruleRows(const Dataset& data, const std::string& rule) {
    if (!data.storedRules) {
        const FilterScope scope = ruleScopeOf(data);
        return rowsWhere(scope, parseCondition(scope, rule));
    }
    const auto stored = data.storedRules->find(rule);
    if (stored == data.storedRules->end()) {
        throw InputError("These results are out of date, so the rule " + shortened(rule, 80) +
                         " cannot be tested on them. Run again first.");
    }
    return stored->second;
}

bool testsUndatedList(const Dataset& data, const std::string& rule) {
    return !data.storedRules && holdsUndatedList(parseCondition(ruleScopeOf(data), rule));
}

} // namespace fraudlens

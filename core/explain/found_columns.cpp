#include "core/explain/found_columns.h"

#include "core/features/feature_terms.h"
#include "core/table/expression_syntax.h"

#include <fmt/format.h>

namespace fraudlens {
namespace {

std::string formulaOf(const Dataset& data, const FoundFeature& found) {
    using enum FoundFeature::Kind;
    const auto termsOf = [&](std::span<const FeatureSpec> specs, std::string_view joint) {
        std::vector<std::string> terms(specs.size());
        std::ranges::transform(specs, terms.begin(), [&](const FeatureSpec& spec) {
            return termOf(data, {.spec = spec});
        });
        return fmt::to_string(fmt::join(terms, joint));
    };
    std::string quantity = termsOf(found.numbers, found.kind == Difference ? " - " : " / ");
    if (found.keys.empty()) {
        return quantity;
    }
    std::string key = termsOf(found.keys, ", ");
    if (found.keys.size() == 2) {
        key = fmt::format("join({})", key);
    } else if (found.keys.front().kind != FeatureKind::Category) {
        key = fmt::format("left({}, 16)", key);
    }
    if (found.kind == Category || found.kind == Number) {
        return found.kind == Number ? fmt::format("number({})", key) : key;
    }
    std::string table = "lookup(" + key;
    for (std::size_t level = 0; level < found.levels.size(); ++level) {
        table +=
            fmt::format(", {}, {:.6g}", inQuotes(found.levels[level], '"'), found.values[level]);
    }
    return found.kind == Count ? table + ")" : fmt::format("{} / {})", quantity, table);
}

} // namespace

NewColumn asNewColumn(const Dataset& data, const FoundFeature& found) {
    return {found.spec().name, formulaOf(data, found)};
}

} // namespace fraudlens

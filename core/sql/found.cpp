#include "core/sql/found.h"

#include "core/learn/contract/sql_terms.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens::sql {
namespace {

std::string quotient(const std::string& dividend, const std::string& divisor) {
    return fmt::format("{} / NULLIF({}, 0e0)", dividend, divisor);
}

std::string listedValue(const Dialect& dialect, const FoundFeature& found, const std::string& key) {
    std::string otherwise =
        std::isnan(found.unlisted()) ? dialect.asDouble("NULL") : number(found.unlisted());
    if (found.levels.empty()) {
        return otherwise;
    }
    std::string cases = "CASE " + key;
    for (std::size_t level = 0; level < found.levels.size(); ++level) {
        cases += fmt::format(" WHEN {} THEN {}", dialect.text(found.levels[level]),
                             number(found.values[level]));
    }
    return fmt::format("{} ELSE {} END", cases, otherwise);
}

} // namespace

std::string foundTerm(Cells& cells, const FoundFeature& found,
                      const std::function<std::string(const FeatureSpec&)>& sourceTerm) {
    using enum FoundFeature::Kind;
    const Dialect& dialect = cells.dialect;
    const auto quantity = [&] {
        std::string first = dialect.asDouble(sourceTerm(found.numbers.front()));
        if (found.numbers.size() == 1) {
            return first;
        }
        const std::string second = dialect.asDouble(sourceTerm(found.numbers.back()));
        return cells.layers.let(found.kind == Difference ? first + " - " + second
                                                         : quotient(first, second));
    };
    const auto keyPart = [&](const FeatureSpec& source) {
        const std::string value = sourceTerm(source);
        return fmt::format(
            "COALESCE({}, '')",
            source.kind == FeatureKind::Category
                ? value
                : fmt::format("CASE WHEN {0} = FLOOR({0}) AND ABS({0}) < 1e15 THEN {1} END", value,
                              dialect.asText("CAST(" + value + " AS BIGINT)")));
    };
    if (found.keys.empty()) {
        return quantity();
    }
    std::string key = cells.layers.let(keyPart(found.keys.front()));
    if (found.keys.size() == 2) {
        key = cells.folded(cells.layers.let(fmt::format("{} || '{}' || {}", key, keyJoint,
                                                        keyPart(found.keys.back()))),
                           false);
    }
    if (found.kind == Category) {
        return key;
    }
    if (found.kind == Number) {
        return cells.layers.let(fmt::format("CASE WHEN LENGTH({}) <= 15 THEN {} END", key,
                                            dialect.asDouble(dialect.extract(key, "^([0-9]+)$"))));
    }
    const std::string listed = cells.layers.let(dialect.asDouble(listedValue(dialect, found, key)));
    return found.kind == Count ? listed : cells.layers.let(quotient(quantity(), listed));
}

} // namespace fraudlens::sql

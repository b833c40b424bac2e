#include "core/sql/dialect.h"

#include "core/table/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

namespace fraudlens {

SqlEngine parseSqlEngine(std::string_view name) {
    return parseSpelling<SqlEngine>(
        std::array<std::string_view, 3>{"duckdb", "postgresql", "spark"}, name, "SQL engine");
}

namespace sql {
namespace {

constexpr std::string_view termPrefix = "fl_";
constexpr std::string_view sideTerm = "fl_sides.fl_side";

std::string enclosed(std::string_view text, char mark) {
    std::string result(1, mark);
    for (const char letter : text) {
        result.append(letter == mark ? 2 : 1, letter);
    }
    return result + mark;
}

} // namespace

std::string Dialect::name(std::string_view identifier) const {
    return enclosed(identifier, engine == SqlEngine::Spark ? '`' : '"');
}

std::string Dialect::text(std::string_view value) const {
    if (engine != SqlEngine::Spark) {
        return enclosed(value, '\'');
    }
    std::string result = "'";
    for (const char letter : value) {
        // Spark also fills in ${…} before it parses.
        result += letter == '\'' || letter == '\\' || letter == '{' ? std::string{'\\', letter}
                                                                    : std::string{letter};
    }
    return result + "'";
}

std::string Dialect::asText(const std::string& value) const {
    return fmt::format("CAST({} AS {})", value, engine == SqlEngine::Spark ? "STRING" : "TEXT");
}

std::string Dialect::asDouble(const std::string& value) const {
    return fmt::format("CAST({} AS {})", value,
                       engine == SqlEngine::Spark ? "DOUBLE" : "DOUBLE PRECISION");
}

std::string Dialect::extract(const std::string& value, std::string_view pattern) const {
    return engine == SqlEngine::PostgreSql
               ? fmt::format("SUBSTRING({} FROM '{}')", value, pattern)
               : fmt::format("NULLIF(REGEXP_EXTRACT({}, '{}', 1), '')", value, pattern);
}

std::string Dialect::daysSince1970(const std::string& isoDate) const {
    return asDouble(engine == SqlEngine::Spark
                        ? fmt::format("DATEDIFF(CAST({} AS DATE), DATE '1970-01-01')", isoDate)
                        : fmt::format("CAST({} AS DATE) - DATE '1970-01-01'", isoDate));
}

std::string Dialect::instant(const std::string& column) const {
    if (engine == SqlEngine::Spark) {
        return fmt::format("CASE WHEN TYPEOF({0}) = 'timestamp' THEN UNIX_MICROS(CAST({0} AS "
                           "TIMESTAMP)) / 1e6 END",
                           column);
    }
    return fmt::format("CASE WHEN LOWER({}) = 'timestamp with time zone' THEN {} END",
                       asText("PG_TYPEOF(" + column + ")"),
                       asDouble("EXTRACT(EPOCH FROM CAST(" + asText(column) + " AS TIMESTAMPTZ))"));
}

std::string Dialect::failure(const std::string& message) const {
    return asDouble(engine == SqlEngine::Spark ? "RAISE_ERROR(" + message + ")" : message);
}

std::string Dialect::pair(const std::string& first, const std::string& second) const {
    constexpr std::array makers{"LIST_VALUE", "POINT", "ARRAY"};
    return fmt::format("{}({}, {})", makers.at(static_cast<std::size_t>(engine)), asDouble(first),
                       asDouble(second));
}

std::string Dialect::part(int fromZero) const {
    return fmt::format("one[{}]", fromZero + (engine == SqlEngine::DuckDb ? 1 : 0));
}

std::string Dialect::collect(const std::string& value) const {
    return engine == SqlEngine::Spark
               ? "COLLECT_LIST(" + value + ")"
               : fmt::format("ARRAY_AGG({0}) FILTER (WHERE {0} IS NOT NULL)", value);
}

std::string Dialect::firstsWhere(const std::string& pairs, const std::string& condition) const {
    constexpr std::array forms{
        "LIST_REVERSE_SORT([{0} FOR one IN {1} IF {2}])",
        "ARRAY(SELECT {0} FROM UNNEST({1}) AS one WHERE {2} ORDER BY 1 DESC)",
        "SORT_ARRAY(TRANSFORM(FILTER({1}, one -> {2}), one -> {0}), FALSE)"};
    return fmt::format(fmt::runtime(forms.at(static_cast<std::size_t>(engine))), part(0), pairs,
                       condition);
}

std::string Dialect::size(const std::string& list) const {
    return fmt::format("GREATEST(0, COALESCE({}({}), 0))",
                       engine == SqlEngine::DuckDb ? "LEN" : "CARDINALITY", list);
}

std::string Dialect::element(const std::string& list, const std::string& fromOne) const {
    return engine == SqlEngine::Spark ? fmt::format("TRY_ELEMENT_AT({}, {})", list, fromOne)
                                      : fmt::format("{}[{}]", list, fromOne);
}

Layers::Layers(Dialect dialect, std::string_view table) : dialect_(dialect) {
    for (const auto part : table | std::views::split('.')) {
        table_ += (table_.empty() ? "" : ".") + dialect.name({part.begin(), part.end()});
    }
}

std::string Layers::add(const std::string& expression, std::size_t layer) {
    const auto place = std::ranges::find(terms_, expression, &Term::expression) - terms_.begin();
    if (place == std::ssize(terms_)) {
        terms_.push_back({expression, layer});
    }
    return fmt::format("{}{}", termPrefix, place);
}

std::string Layers::cell(std::string_view column) {
    return add("TRIM(" + dialect_.asText("fl_source." + dialect_.name(column)) + ")", 0);
}

std::string Layers::instant(std::string_view column) {
    return add(dialect_.instant("fl_source." + dialect_.name(column)), 0);
}

std::string Layers::side() {

    return add(std::string(sideTerm), 0);
}

std::string Layers::let(const std::string& expression) {
    // A user's text that looks like a name can only put the term on a higher layer, which is
    // harmless.
    std::size_t layer = 1;
    for (std::size_t at = 0; (at = expression.find(termPrefix, at)) != std::string::npos;) {
        std::size_t used = terms_.size();
        at += termPrefix.size();
        std::from_chars(expression.data() + at, expression.data() + expression.size(), used);
        layer = std::max(layer, used < terms_.size() ? terms_[used].layer + 1 : 0);
    }
    return add(expression, layer);
}

std::string Layers::select(const std::string& results) const {
    const bool postgres = dialect_.engine == SqlEngine::PostgreSql;
    const std::size_t top = terms_.empty() ? 0 : std::ranges::max(terms_, {}, &Term::layer).layer;
    std::string from = table_ + " AS fl_source";
    std::string filter;
    if (const auto sides = std::ranges::find(terms_, sideTerm, &Term::expression);
        sides != terms_.end()) {
        from += " CROSS JOIN (SELECT 0 AS fl_side UNION ALL SELECT 1) AS fl_sides";
        filter = fmt::format(" WHERE {}{} = 0", termPrefix, sides - terms_.begin());
    }
    for (std::size_t layer = 0; layer <= top; ++layer) {
        std::string columns = layer > 0 ? "*"
                              : dialect_.engine == SqlEngine::Spark
                                  ? "STRUCT(fl_source.*) AS fl_row"
                                  : "fl_source AS fl_row";
        for (std::size_t place = 0; place < terms_.size(); ++place) {
            if (terms_[place].layer == layer) {
                columns +=
                    fmt::format(",\n{} AS {}{}", terms_[place].expression, termPrefix, place);
            }
        }
        // Without OFFSET, PostgreSQL would work a term out again wherever it is used.
        from = fmt::format("(SELECT {}\nFROM {}{}) AS fl_layer{}", columns, from,
                           postgres ? " OFFSET 0" : "", layer);
    }
    return fmt::format("SELECT {}, {}\nFROM {}{}\n", postgres ? "(fl_row).*" : "fl_row.*", results,
                       from, filter);
}

} // namespace sql
} // namespace fraudlens

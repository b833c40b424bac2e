#include "core/sql/dialect.h"

#include "core/table/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace fraudlens {

SqlEngine parseSqlEngine(std::string_view name) {
    return parseSpelling<SqlEngine>(
        std::array<std::string_view, 3>{"duckdb", "postgresql", "spark"}, name, "SQL engine");
}

namespace sql {
namespace {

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

std::string Dialect::asIsoText(const std::string& value) const {
    return engine == SqlEngine::PostgreSql ? fmt::format("(TO_JSON({}) #>> '{{}}')", value)
                                           : asText(value);
}

std::string Dialect::typeName(const std::string& value) const {
    return fmt::format("LOWER({})", engine == SqlEngine::PostgreSql
                                        ? asText("PG_TYPEOF(" + value + ")")
                                        : "TYPEOF(" + value + ")");
}

std::string Dialect::byteLength(const std::string& value) const {
    return fmt::format("{}({})", engine == SqlEngine::DuckDb ? "STRLEN" : "OCTET_LENGTH", value);
}

std::optional<std::string> Dialect::composed(const std::string& value) const {
    switch (engine) {
    case SqlEngine::DuckDb:
        return "NFC_NORMALIZE(" + value + ")";
    case SqlEngine::PostgreSql:
        // A database of plain bytes refuses to normalise, and there each character is one byte.
        return fmt::format(
            "CASE WHEN OCTET_LENGTH({0}) > LENGTH({0}) THEN NORMALIZE({0}, NFC) ELSE {0} END",
            value);
    case SqlEngine::Spark:
        break;
    }
    return std::nullopt;
}

std::string Dialect::lineNumber() const {
    return engine == SqlEngine::Spark ? "MONOTONICALLY_INCREASING_ID()" : "ROW_NUMBER() OVER ()";
}

std::string Dialect::matches(const std::string& value, std::string_view pattern) const {
    constexpr std::array forms{"REGEXP_MATCHES({}, {})", "({} ~ {})", "({} RLIKE {})"};
    return fmt::format(fmt::runtime(forms.at(static_cast<std::size_t>(engine))), value,
                       text(pattern));
}

std::string Dialect::extract(const std::string& value, std::string_view pattern) const {
    return engine == SqlEngine::PostgreSql
               ? fmt::format("SUBSTRING({} FROM {})", value, text(pattern))
               : fmt::format("NULLIF(REGEXP_EXTRACT({}, {}, 1), '')", value, text(pattern));
}

std::string Dialect::replace(const std::string& value, std::string_view pattern,
                             std::string replacement) const {
    if (engine != SqlEngine::Spark) {
        std::ranges::replace(replacement, '$', '\\');
    }
    return fmt::format("REGEXP_REPLACE({}, {}, {}{})", value, text(pattern), text(replacement),
                       engine == SqlEngine::Spark ? "" : ", 'g'");
}

std::string Dialect::daysSince1970(const std::string& year, const std::string& month,
                                   const std::string& day) const {
    const std::string date = fmt::format(
        "MAKE_DATE(CAST({} AS INT), CAST({} AS INT), CAST({} AS INT))", year, month, day);
    return asDouble(engine == SqlEngine::Spark
                        ? fmt::format("DATEDIFF({}, DATE '1970-01-01')", date)
                        : date + " - DATE '1970-01-01'");
}

std::string Dialect::instant(const std::string& column) const {
    if (engine == SqlEngine::Spark) {
        return fmt::format("CASE WHEN TYPEOF({0}) = 'timestamp' THEN UNIX_MICROS(CAST({0} AS "
                           "TIMESTAMP)) / 1e6 END",
                           column);
    }
    return fmt::format(
        "CASE WHEN {} = 'timestamp with time zone' THEN {} END", typeName(column),
        asDouble("EXTRACT(EPOCH FROM CAST(" + asIsoText(column) + " AS TIMESTAMPTZ))"));
}

std::string Dialect::failure(std::string_view message, const std::string& cell) const {
    const std::string whole =
        fmt::format("{} || {}", text(fmt::format("FraudLens: {}: ", message)), cell);
    // PostgreSQL can raise nothing in a query, but it quotes a text that is no number.
    constexpr std::array raisers{"ERROR", "", "RAISE_ERROR"};
    return asDouble(fmt::format("{}({})", raisers.at(static_cast<std::size_t>(engine)), whole));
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

std::string asciiLower(const std::string& value) {
    return fmt::format("TRANSLATE({}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')",
                       value);
}

} // namespace sql
} // namespace fraudlens

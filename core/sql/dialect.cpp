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
    return fmt::format("SELECT {}, {}\nFROM {}\n", postgres ? "(fl_row).*" : "fl_row.*", results,
                       from);
}

} // namespace sql
} // namespace fraudlens

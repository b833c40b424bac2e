#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

enum class SqlEngine { DuckDb, PostgreSql, Spark };

/// "duckdb", "postgresql", "spark"; any other text is an InputError.
[[nodiscard]] SqlEngine parseSqlEngine(std::string_view name);

namespace sql {

/// What the engines spell differently. Patterns hold no backslash.
struct Dialect {
    SqlEngine engine = SqlEngine::DuckDb;

    [[nodiscard]] std::string name(std::string_view identifier) const;
    [[nodiscard]] std::string text(std::string_view value) const;
    [[nodiscard]] std::string asText(const std::string& value) const;
    [[nodiscard]] std::string asDouble(const std::string& value) const;
    /// The pattern's first group, or NULL.
    [[nodiscard]] std::string extract(const std::string& value, std::string_view pattern) const;
    [[nodiscard]] std::string daysSince1970(const std::string& isoDate) const;
    /// For a column whose type keeps the instant and forgets the zone, its seconds since 1970; else
    /// NULL.
    [[nodiscard]] std::string instant(const std::string& column) const;
    /// A number that stops the query with this text, if it is ever needed.
    [[nodiscard]] std::string failure(const std::string& message) const;

    // Lists of pairs of numbers. In a condition, `part` names the two of each pair.
    [[nodiscard]] std::string pair(const std::string& first, const std::string& second) const;
    [[nodiscard]] std::string part(int fromZero) const;
    /// An aggregate of the values that are not NULL.
    [[nodiscard]] std::string collect(const std::string& value) const;
    /// The first parts of the pairs that pass, the greatest first.
    [[nodiscard]] std::string firstsWhere(const std::string& pairs,
                                          const std::string& condition) const;
    /// 0 for NULL.
    [[nodiscard]] std::string size(const std::string& list) const;
    /// NULL past the end.
    [[nodiscard]] std::string element(const std::string& list, const std::string& fromOne) const;
};

/// A query built as nested SELECTs, each adding columns that the later ones use by name.
class Layers {
public:
    Layers(Dialect dialect, std::string_view table);

    /// A name for the expression, on the first layer above all that it uses. The same expression
    /// gets the same name.
    [[nodiscard]] std::string let(const std::string& expression);
    [[nodiscard]] std::string cell(std::string_view column);
    [[nodiscard]] std::string instant(std::string_view column);
    /// Makes the query hold each row twice, so that it can enter the windows of two parties.
    /// The name of a column that is 0 in the copy which is returned, and 1 in the other.
    [[nodiscard]] std::string side();
    /// The table's own columns, then `results`.
    [[nodiscard]] std::string select(const std::string& results) const;

private:
    struct Term {
        std::string expression;
        std::size_t layer = 0;
    };

    std::string add(const std::string& expression, std::size_t layer);

    Dialect dialect_;
    std::string table_;
    std::vector<Term> terms_;
};

} // namespace sql
} // namespace fraudlens

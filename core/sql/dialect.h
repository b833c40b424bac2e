#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fraudlens {

enum class SqlEngine { DuckDb, PostgreSql, Spark };

/// "duckdb", "postgresql", "spark"; any other text is an InputError.
[[nodiscard]] SqlEngine parseSqlEngine(std::string_view name);

namespace sql {

/// What the engines spell differently. A pattern keeps to what RE2, PostgreSQL and Java all take.
struct Dialect {
    SqlEngine engine = SqlEngine::DuckDb;

    [[nodiscard]] std::string name(std::string_view identifier) const;
    [[nodiscard]] std::string text(std::string_view value) const;
    [[nodiscard]] std::string asText(const std::string& value) const;
    [[nodiscard]] std::string asDouble(const std::string& value) const;
    /// The same with times in ISO 8601, whatever the session's settings.
    [[nodiscard]] std::string asIsoText(const std::string& value) const;
    /// In lower case.
    [[nodiscard]] std::string typeName(const std::string& value) const;
    [[nodiscard]] std::string byteLength(const std::string& value) const;
    /// With its accents composed, as the reader keeps a text. Nothing where the engine cannot do
    /// that.
    [[nodiscard]] std::optional<std::string> composed(const std::string& value) const;
    /// Rises in the order in which the table's rows are stored.
    [[nodiscard]] std::string lineNumber() const;

    [[nodiscard]] std::string matches(const std::string& value, std::string_view pattern) const;
    /// The pattern's first group, or NULL.
    [[nodiscard]] std::string extract(const std::string& value, std::string_view pattern) const;
    /// Every match. In the replacement, $1 is the first group.
    [[nodiscard]] std::string replace(const std::string& value, std::string_view pattern,
                                      std::string replacement) const;

    [[nodiscard]] std::string daysSince1970(const std::string& year, const std::string& month,
                                            const std::string& day) const;
    /// For a column whose type keeps the instant and forgets the zone, its seconds since 1970; else
    /// NULL.
    [[nodiscard]] std::string instant(const std::string& column) const;
    /// A number that stops the query with this message and the cell, if it is ever needed.
    [[nodiscard]] std::string failure(std::string_view message, const std::string& cell) const;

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

/// A to Z only, as the reader does it. LOWER would change other letters too.
[[nodiscard]] std::string asciiLower(const std::string& value);

} // namespace sql
} // namespace fraudlens

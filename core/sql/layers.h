#pragma once

#include "core/sql/dialect.h"

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

namespace fraudlens::sql {

/// A query built as nested SELECTs, each adding terms that the later ones use by name. Only what
/// the results need is written, and each layer hands on only what is still needed.
class Layers {
public:
    Layers(Dialect engine, std::string_view table);

    /// A name for the expression, on the first layer above all that it uses. The same expression
    /// gets the same name.
    [[nodiscard]] std::string let(const std::string& expression);
    /// One of the table's columns, in its own type.
    [[nodiscard]] std::string column(const std::string& name);
    [[nodiscard]] std::string lineNumber();
    /// Makes the query hold each row twice, so that it can enter the windows of two parties.
    /// The name of a column that is 0 in the copy which is returned, and 1 in the other.
    [[nodiscard]] std::string side();

    struct Result {
        std::string expression;
        std::string name;
    };
    struct Query {
        std::string text;
        std::vector<std::string> columns; ///< Of the table, that it reads.
        std::size_t widest = 0;           ///< The most entries in one SELECT.
    };

    /// The table's own columns, then `results`.
    [[nodiscard]] Query select(std::span<const Result> results) const;

    const Dialect dialect;

private:
    struct Term {
        std::string expression;
        std::size_t layer = 0;
        std::vector<std::size_t> uses;
    };

    std::string add(Term term);
    [[nodiscard]] std::vector<std::size_t> termsIn(std::string_view expression) const;
    /// For each term, the highest layer that uses it; 0 for one that is not needed.
    [[nodiscard]] std::vector<std::size_t> lastUses(std::span<const Result> results) const;

    std::string table_;
    std::vector<Term> terms_;
    std::unordered_map<std::string, std::size_t> places_;
    std::map<std::size_t, std::string> columns_;
};

} // namespace fraudlens::sql

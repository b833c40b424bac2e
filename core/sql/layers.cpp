#include "core/sql/layers.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <limits>
#include <ranges>

namespace fraudlens::sql {
namespace {

constexpr std::string_view termPrefix = "fl_";
constexpr std::string_view sideTerm = "fl_sides.fl_side";
constexpr std::size_t inResults = std::numeric_limits<std::size_t>::max();

std::string termName(std::size_t place) {
    return fmt::format("{}{}", termPrefix, place);
}

} // namespace

Layers::Layers(Dialect engine, std::string_view table) : dialect(engine) {
    for (const auto part : table | std::views::split('.')) {
        table_ += (table_.empty() ? "" : ".") + dialect.name({part.begin(), part.end()});
    }
}

std::string Layers::add(Term term) {
    const auto [known, isNew] = places_.try_emplace(term.expression, terms_.size());
    if (isNew) {
        terms_.push_back(std::move(term));
    }
    return termName(known->second);
}

std::string Layers::column(const std::string& name) {
    const std::string expression = "fl_source." + dialect.name(name);
    std::string term = add({expression});
    columns_[places_.at(expression)] = name;
    return term;
}

std::string Layers::lineNumber() {
    return add({dialect.lineNumber()});
}

std::string Layers::side() {
    return add({std::string(sideTerm), 1});
}

// A user's text that looks like a name can only keep a term that is not needed, which is harmless.
std::vector<std::size_t> Layers::termsIn(std::string_view expression) const {
    std::vector<std::size_t> used;
    for (std::size_t at = 0; (at = expression.find(termPrefix, at)) != std::string_view::npos;) {
        std::size_t place = terms_.size();
        at += termPrefix.size();
        const std::string_view digits = expression.substr(at);
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), place);
        if (place < terms_.size()) {
            used.push_back(place);
        }
    }
    return used;
}

std::string Layers::let(const std::string& expression) {
    Term term{expression, 1, termsIn(expression)};
    if (term.uses.size() == 1 && expression == termName(term.uses.front())) {
        return expression;
    }
    for (const std::size_t used : term.uses) {
        term.layer = std::max(term.layer, terms_[used].layer + 1);
    }
    return add(std::move(term));
}

std::vector<std::size_t> Layers::lastUses(std::span<const Result> results) const {
    std::vector<std::size_t> last(terms_.size());
    for (const Result& result : results) {
        for (const std::size_t used : termsIn(result.expression)) {
            last[used] = inResults;
        }
    }
    for (std::size_t place = terms_.size(); place-- > 0;) {
        if (last[place] == 0) {
            continue;
        }
        // The results keep one of the two copies.
        last[place] = terms_[place].expression == sideTerm ? inResults : last[place];
        for (const std::size_t used : terms_[place].uses) {
            last[used] = std::max(last[used], terms_[place].layer);
        }
    }
    return last;
}

Layers::Query Layers::select(std::span<const Result> results) const {
    const bool postgres = dialect.engine == SqlEngine::PostgreSql;
    const std::vector<std::size_t> last = lastUses(results);
    std::size_t top = 0;
    for (std::size_t place = 0; place < terms_.size(); ++place) {
        top = last[place] > 0 ? std::max(top, terms_[place].layer) : top;
    }
    const auto sides = places_.find(std::string(sideTerm));
    const bool hasSides = sides != places_.end() && last[sides->second] > 0;

    Query query;
    std::string from = table_ + " AS fl_source";
    for (std::size_t layer = 0; layer <= top; ++layer) {
        std::string entries = layer > 0                            ? "fl_row"
                              : dialect.engine == SqlEngine::Spark ? "STRUCT(fl_source.*) AS fl_row"
                                                                   : "fl_source AS fl_row";
        std::string made;
        std::size_t width = 1;
        for (std::size_t place = 0; place < terms_.size(); ++place) {
            if (terms_[place].layer == layer && last[place] > 0) {
                made += fmt::format(",\n{} AS {}", terms_[place].expression, termName(place));
            } else if (terms_[place].layer < layer && last[place] > layer) {
                entries += ", " + termName(place);
            } else {
                continue;
            }
            ++width;
        }
        query.widest = std::max(query.widest, width);
        if (layer == 1 && hasSides) {
            from += " CROSS JOIN (SELECT 0 AS fl_side UNION ALL SELECT 1) AS fl_sides";
        }
        // Without OFFSET, PostgreSQL would work a term out again wherever it is used.
        from = fmt::format("(SELECT {}{}\nFROM {}{}) AS fl_layer{}", entries, made, from,
                           postgres ? " OFFSET 0" : "", layer);
    }
    query.text = postgres ? "SELECT (fl_row).*" : "SELECT fl_row.*";
    for (const Result& result : results) {
        query.text += fmt::format(", {} AS {}", result.expression, dialect.name(result.name));
    }
    query.text += fmt::format("\nFROM {}{}\n", from,
                              hasSides ? " WHERE " + termName(sides->second) + " = 0" : "");
    for (const auto& [place, name] : columns_) {
        if (last[place] > 0) {
            query.columns.push_back(name);
        }
    }
    return query;
}

} // namespace fraudlens::sql

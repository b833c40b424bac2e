// Reads how conditions are joined.

#include "core/table/expression_comparisons.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_terms.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fraudlens {
namespace {

/// Values need no quotes, so the text is cut at its joints before its parts are read.
class ConditionParser {
public:
    ConditionParser(const FilterScope& scope, std::string_view whole)
        : scope_(scope), whole_(whole) {}

    [[nodiscard]] Expression parse() const {

        if (whole_.size() > longestCondition) {
            fail(whole_, "A condition may have 100,000 characters at most.");
        }
        checkBrackets();
        return parse(whole_, 0);
    }

private:
    [[nodiscard]] Expression parse(std::string_view text, int depth) const {
        text = trimmed(text);
        if (text.empty() || depth > deepestExpression) {
            fail(text, text.empty() ? "A condition is missing." : "The brackets nest too deeply.");
        }

        for (const std::string_view joint : {"or", "and"}) {
            if (const std::vector<std::string_view> parts = splitAtJoint(text, joint);
                parts.size() > 1) {
                Expression joined{.kind =
                                      joint == "or" ? Expression::Kind::Or : Expression::Kind::And};
                for (const std::string_view part : parts) {
                    joined.arguments.push_back(parse(part, depth + 1));
                }
                return joined;
            }
        }
        if (const std::string start = lowerCase(text.substr(0, 4));
            start == "not " || start == "not(") {
            return {.kind = Expression::Kind::Not, .arguments = {parse(text.substr(3), depth + 1)}};
        }
        if (isBracketed(text)) {
            return parse(text.substr(1, text.size() - 2), depth + 1);
        }
        try {
            return parseComparison(scope_, text);
        } catch (const InputError& error) {
            fail(text, error.what());
        }
    }

    [[noreturn]] void fail(std::string_view place, const std::string& cause) const {
        const auto start = static_cast<std::size_t>(place.data() - whole_.data());
        throw FilterError(start == 0 ? cause : fmt::format("At character {}: {}", start + 1, cause),
                          start, place.size());
    }

    void checkBrackets() const {
        std::vector<std::size_t> open;
        for (std::size_t at = 0; at < whole_.size(); at = endOfQuote(whole_, at) + 1) {
            if (whole_[at] == '(') {
                open.push_back(at);
            } else if (whole_[at] == ')') {
                open.empty() ? fail(whole_.substr(at, 1), "This bracket closes nothing.")
                             : open.pop_back();
            }
        }
        if (!open.empty()) {
            fail(whole_.substr(open.back(), 1), "This bracket is never closed.");
        }
    }

    const FilterScope& scope_;
    std::string_view whole_;
};

bool hasComparison(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at = endOfQuote(text, at) + 1) {
        const auto standsHere = [&](std::string_view word) { return isWordAt(text, at, word); };
        if (text[at] == '<' || text[at] == '>' || text[at] == '=' ||
            std::ranges::any_of(std::array{"is", "in", "between", "like"}, standsHere)) {
            return true;
        }
    }
    return false;
}

} // namespace

Expression parseCondition(const FilterScope& scope, std::string_view text) {
    return ConditionParser(scope, text).parse();
}

Expression parseValue(const FilterScope& scope, std::string_view text) {
    try {
        return parseTerm(scope, trimmed(text), TermSide::Left);
    } catch (const InputError& error) {
        if (!hasComparison(text)) {
            throw FilterError(error.what(), 0, text.size());
        }
    }
    FilterScope strict = scope;
    strict.words = false;
    return parseCondition(strict, text);
}

} // namespace fraudlens

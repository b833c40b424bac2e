#include "core/table/expression_hints.h"

#include "core/table/expression_functions.h"
#include "core/table/expression_lists.h"
#include "core/table/expression_syntax.h"
#include "core/table/expression_terms.h"
#include "core/table/expression_text.h"
#include "core/table/expression_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

namespace fraudlens {
namespace hinting {
namespace {

using Kind = Expression::Kind;
constexpr std::size_t mostChoices = 50;

/// Where the cursor stands in its condition.
struct Place {
    std::size_t condition = 0; ///< Where that begins.
    std::size_t item = 0;      ///< Where the name or value that is being typed does.
    std::string_view valueOf;  ///< The term on the left, if one of its values may stand here.
};

Place placeAtEnd(std::string_view text) {
    std::vector<Place> open(1);
    for (std::size_t at = 0; at < text.size(); at = endOfQuote(text, at) + 1) {
        Place& place = open.back();
        const char letter = text[at];
        const std::string_view left = text.substr(place.condition, at - place.condition);
        const auto passes = [&](std::string_view word) {
            const std::size_t after = at + word.size();
            return after < text.size() && (text[after] == ' ' || text[after] == '(') &&
                   (at == 0 || text[at - 1] == '(' || isWordAt(text, at, word)) &&
                   CaselessEqual()(text.substr(at, word.size()), word);
        };
        if ((letter == '"' || letter == '`') && endOfQuote(text, at) == at) {
            place.item = at;
            break;
        }
        if (letter == '(') {
            open.push_back({at + 1, at + 1, place.valueOf});
        } else if (letter == ')' && open.size() > 1) {
            open.pop_back();
        } else if (passes("and") || passes("or") || (passes("not") && trimmed(left).empty())) {
            const std::size_t next = at + (passes("or") ? 2 : 3);
            place = {next, next};
        } else if (std::string_view("=<>!").find(letter) != std::string_view::npos ||
                   ((passes("in") || passes("not")) && !trimmed(left).empty())) {
            place.valueOf = place.valueOf.empty() ? left : place.valueOf;
            place.item = continuesName(letter) ? place.item : at + 1;
        } else if (std::string_view(",+*/").find(letter) != std::string_view::npos) {
            place.item = at + 1;
        }
    }
    return open.back();
}

/// Gathers the choices that begin with what was typed, and after them those that hold it.
class Matcher {
public:
    explicit Matcher(std::string_view typed) : typed_(typed) {}

    template <class Spell>
    void offer(std::string_view text, const Spell& spell) {
        constexpr std::size_t shortestInside = 3;
        if (CaselessEqual()(text.substr(0, typed_.size()), typed_)) {
            add(beginning_, text, spell);
        } else if (typed_.size() >= shortestInside &&
                   !std::ranges::search(text, typed_, [](char one, char other) {
                        return lowerCase(one) == lowerCase(other);
                    }).empty()) {
            add(holding_, text, spell);
        }
    }

    [[nodiscard]] std::vector<std::string> choices() && {
        std::ranges::move(holding_, std::back_inserter(beginning_));
        beginning_.resize(std::min(beginning_.size(), mostChoices));
        return std::move(beginning_);
    }

private:
    template <class Spell>
    static void add(std::vector<std::string>& list, std::string_view text, const Spell& spell) {
        if (list.size() < mostChoices) {
            list.push_back(spell(text));
        }
    }

    std::string_view typed_;
    std::vector<std::string> beginning_;
    std::vector<std::string> holding_;
};

std::span<const std::string> levelsOf(const FilterScope& scope, std::string_view text) {
    try {
        const Expression term = parseTerm(scope, trimmed(text), TermSide::Left);
        if (term.kind == Kind::Column) {
            return columnIn(scope, term.text)->levels;
        }
    } catch (const InputError&) {
        return {};
    }
    return {};
}

std::vector<std::string> itemsFor(const FilterScope& scope, std::span<const std::string> levels,
                                  std::string_view typed) {
    const bool isName = typed.starts_with('`');
    typed.remove_prefix(isName || typed.starts_with('"') ? 1 : 0);
    Matcher matcher(typed);
    for (const std::string& level : levels.first(isName ? 0 : levels.size())) {
        matcher.offer(level, valueInCondition);
    }
    if (typed.empty() && !isName) {
        return std::move(matcher).choices();
    }
    for (const std::string_view name : namesIn(scope)) {
        if (!scope.barred.contains(std::string(name))) {
            matcher.offer(name, nameInCondition);
        }
    }
    for (const ExpressionFunction& function : expressionFunctions()) {
        if (!function.isOperator() && !isName) {
            matcher.offer(function.name,
                          [](std::string_view name) { return std::string(name) + "("; });
        }
    }
    return std::move(matcher).choices();
}

std::vector<std::string> keyWordsFor(std::string_view typed) {
    std::vector<std::string> choices;
    for (const std::string_view words :
         {"and", "or", "in (", "not in (", "is null", "is not null", "between", "like"}) {
        if (CaselessEqual()(words.substr(0, typed.size()), typed)) {
            choices.emplace_back(words);
        }
    }
    return choices;
}

/// The literals that no row's value equals.
std::vector<std::string> unheldAmong(const Column& values, std::span<const Expression> literals) {
    std::unordered_set<std::string_view, CaselessHash, CaselessEqual> texts;
    std::set<double> numbers;
    for (const Expression& literal : literals) {
        if (literal.type == ValueType::Text) {
            texts.insert(literal.text);
        } else if (literal.type == ValueType::Number) {
            numbers.insert(literal.number);
        }
    }
    for (const std::string& level : values.levels) {
        texts.erase(level);
    }
    for (std::size_t row = 0; row < values.numbers.size() && !numbers.empty(); ++row) {
        if (!std::isnan(values.numbers[row])) {
            numbers.erase(values.numbers[row]);
        }
    }
    std::vector<std::string> unheld;
    for (const Expression& literal : literals) {
        if (literal.type == ValueType::Text ? texts.contains(literal.text)
                                            : numbers.contains(literal.number)) {
            unheld.push_back(textOf(literal));
        }
    }
    return unheld;
}

void addUnheld(const FilterScope& scope, const Expression& node,
               std::vector<std::string>& sentences, const std::stop_token& stop) {
    constexpr std::size_t mostSaid = 3;
    // Most of a list in a file is for other days.
    if (const Expression* test = fileTestOf(node)) {
        const std::span<const Expression> listed = std::span(test->arguments).subspan(1);
        if (unheldAmong(valuesOf(scope, test->arguments[0], stop), listed).size() ==
            listed.size()) {
            sentences.push_back(
                fmt::format("{} is never in {}.", textOf(test->arguments[0]), test->text));
        }
        return;
    }
    const bool looksForValues =
        node.kind == Kind::In || (node.kind == Kind::Compare && !node.orders.isOrdering() &&
                                  node.arguments[1].kind == Kind::Literal);
    if (!looksForValues) {
        for (const Expression& part : node.arguments) {
            addUnheld(scope, part, sentences, stop);
        }
        return;
    }
    const Expression& term = node.arguments[0];
    const std::span<const Expression> literals = std::span(node.arguments).subspan(1);
    const std::vector<std::string> unheld =
        term.kind == Kind::Column ? unheldAmong(*columnIn(scope, term.text), literals)
                                  : unheldAmong(valuesOf(scope, term, stop), literals);
    if (!unheld.empty() && sentences.size() < mostSaid) {
        sentences.push_back(
            fmt::format("{} is never {}.", textOf(term), shortList(unheld, mostSaid, "or")));
    }
}

} // namespace
} // namespace hinting

Completion completionAt(const FilterScope& scope, std::string_view beforeCursor) {
    using namespace hinting;
    const Place place = placeAtEnd(beforeCursor);
    const std::size_t item =
        std::min(beforeCursor.find_first_not_of(' ', place.item), beforeCursor.size());
    Completion completion{
        item, itemsFor(scope, levelsOf(scope, place.valueOf), beforeCursor.substr(item))};
    // A name may hold spaces and dashes, so only now is the last word taken by itself.
    const std::size_t word = beforeCursor.find_last_of(" -") + 1;
    if (completion.choices.empty() && word > item && word < beforeCursor.size()) {
        const std::string_view typed = beforeCursor.substr(word);
        completion = {word, trimmed(beforeCursor.substr(0, word)).ends_with('-')
                                ? itemsFor(scope, {}, typed)
                                : keyWordsFor(typed)};
    }
    if (completion.choices.size() == 1 &&
        completion.choices[0] == beforeCursor.substr(completion.start)) {
        completion.choices.clear();
    }
    return completion;
}

std::string unheldValues(const FilterScope& scope, const Expression& expression,
                         const std::stop_token& stop) {
    std::vector<std::string> sentences;
    hinting::addUnheld(scope, expression, sentences, stop);
    return fmt::to_string(fmt::join(sentences, " "));
}

} // namespace fraudlens

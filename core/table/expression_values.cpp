// Each node becomes a function of a block of rows, which is small enough to stay in the cache while
// the whole tree passes over it. Work on a text is done once for each distinct value.

#include "core/table/expression_values.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/table/cell_values.h"
#include "core/table/distinct.h"
#include "core/table/expression_functions.h"
#include "core/table/expression_marks.h"
#include "core/table/expression_syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace fraudlens {
namespace evaluating {
namespace {

using Kind = Expression::Kind;
constexpr std::size_t blockRows = 2048;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Block {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] std::size_t words() const {
        return (count + RowSet::rowsPerWord - 1) / RowSet::rowsPerWord;
    }
};

/// The values lie in a column, or else in the scratch space. NaN is missing.
using Numbers = std::function<std::span<const double>(Block, std::vector<double>& scratch)>;
/// Writes a bit for each row, as `markWhere` does.
using Marks = std::function<void(Block, std::uint64_t* words)>;

struct Texts {
    std::span<const std::uint32_t> codes;
    std::span<const std::string> levels; ///< An empty one is missing.
    std::vector<std::shared_ptr<const void>> owned;

    template <class Value>
    std::span<const Value> keep(std::vector<Value> values) {
        const auto kept = std::make_shared<const std::vector<Value>>(std::move(values));
        owned.push_back(kept);
        return *kept;
    }
};

/// A saved expression meets other tables than the one that it was written for.
const Column& columnOf(const FilterScope& scope, const Expression& node) {
    const Column* const column = columnIn(scope, node.text);
    if (column == nullptr) {
        throw InputError(fmt::format("{} has no column \"{}\".", scope.table.name, node.text));
    }
    if (column->isCoded() && node.type != ValueType::Text) {
        throw InputError(fmt::format("{}: {} holds words, where numbers or dates are needed.",
                                     scope.table.name, column->name));
    }
    return *column;
}

void forEachBlock(std::size_t count, const std::stop_token& stop,
                  const std::function<void(Block)>& body) {
    constexpr std::size_t taskRows = 8 * blockRows;
    parallelFor((count + taskRows - 1) / taskRows, [&](std::size_t task) {
        throwIfStopped(stop);
        const std::size_t end = std::min(count, (task + 1) * taskRows);
        for (std::size_t first = task * taskRows; first < end; first += blockRows) {
            body({first, std::min(blockRows, end - first)});
        }
    });
}

/// `%` stands for any text, and `_` for one character.
bool isLike(std::string_view text, std::string_view pattern) {
    const auto next = [&](std::size_t at) {
        ++at;
        while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) {
            ++at;
        }
        return at;
    };
    std::size_t at = 0;
    std::size_t place = 0;
    std::size_t afterWildcard = 0;
    std::size_t retry = 0;
    while (at < text.size()) {
        const bool more = place < pattern.size();
        if (more && pattern[place] == '%') {
            afterWildcard = ++place;
            retry = at;
        } else if (more && (pattern[place] == '_' || pattern[place] == text[at])) {
            at = pattern[place++] == '_' ? next(at) : at + 1;
        } else if (afterWildcard > 0) {
            place = afterWildcard;
            at = retry = next(retry);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('%', place) == std::string_view::npos;
}

/// A Bloom filter of one hash: it turns nearly all values away before a list is searched.
class HashFilter {
public:
    void add(std::uint64_t hash) { bits_.add(placeOf(hash)); }
    [[nodiscard]] bool mayHold(std::uint64_t hash) const { return bits_.contains(placeOf(hash)); }

private:
    static constexpr unsigned placeBits = 17;

    static Row placeOf(std::uint64_t hash) {
        return static_cast<Row>((hash ^ (hash >> 32U)) * goldenStep >> (64 - placeBits));
    }

    RowSet bits_{std::size_t{1} << placeBits};
};

Marks among(Numbers term, std::span<const Expression> literals) {
    const auto hashOf = [](double value) {
        return std::bit_cast<std::uint64_t>(value + 0.0); // No negative zero.
    };
    HashFilter filter;
    std::unordered_set<double> listed;
    for (const Expression& literal : literals) {
        listed.insert(literal.number);
        filter.add(hashOf(literal.number));
    }
    return [=, term = std::move(term)](Block block, std::uint64_t* words) {
        std::vector<double> scratch;
        const double* const values = term(block, scratch).data();
        markWhere(block.count, words,
                  [&](std::size_t row) { return filter.mayHold(hashOf(values[row])); });
        for (std::size_t index = 0; index < block.words(); ++index) {
            for (std::uint64_t left = words[index]; left != 0; left &= left - 1) {
                const int bit = std::countr_zero(left);
                if (!listed.contains(values[index * RowSet::rowsPerWord + bit])) {
                    words[index] ^= std::uint64_t{1} << bit;
                }
            }
        }
    };
}

Marks between(Numbers term, double least, double most) {
    return [term = std::move(term), least, most](Block block, std::uint64_t* words) {
        std::vector<double> scratch;
        markBetween(term(block, scratch), least, most, words);
    };
}

Marks negation(Marks inner) {
    return [inner = std::move(inner)](Block block, std::uint64_t* words) {
        inner(block, words);
        std::transform(words, words + block.words(), words, std::bit_not());
        if (const std::size_t used = block.count % RowSet::rowsPerWord; used > 0) {
            words[block.words() - 1] &= (std::uint64_t{1} << used) - 1;
        }
    };
}

Marks joining(Kind joint, std::vector<Marks> parts) {
    return [joint, parts = std::move(parts)](Block block, std::uint64_t* words) {
        std::array<std::uint64_t, blockRows / RowSet::rowsPerWord> own{};
        std::fill_n(words, block.words(), joint == Kind::And ? ~std::uint64_t{0} : 0);
        for (const Marks& part : parts) {
            part(block, own.data());
            for (std::size_t index = 0; index < block.words(); ++index) {
                words[index] =
                    joint == Kind::And ? words[index] & own[index] : words[index] | own[index];
            }
        }
    };
}

Marks againstLiteral(const Numbers& term, PassingOrders orders, const Expression& literal) {
    const double below = std::nextafter(literal.number, -infinity);
    const double above = std::nextafter(literal.upTo, infinity);
    if (orders.equal) {
        return between(term, orders.less ? -infinity : literal.number,
                       orders.greater ? infinity : literal.upTo);
    }
    std::vector<Marks> sides;
    if (orders.less) {
        sides.push_back(between(term, -infinity, below));
    }
    if (orders.greater) {
        sides.push_back(between(term, above, infinity));
    }
    return joining(Kind::Or, std::move(sides));
}

Marks againstTerm(Numbers left, PassingOrders orders, Numbers right) {
    return [left = std::move(left), orders, right = std::move(right)](Block block,
                                                                      std::uint64_t* words) {
        std::array<std::vector<double>, 2> scratch;
        const std::span<const double> own = left(block, scratch[0]);
        const std::span<const double> other = right(block, scratch[1]);
        // As bits, since a branch on random data is mispredicted half the time.
        const auto bit = [](bool set) { return static_cast<unsigned>(set); };
        markWhere(block.count, words, [&](std::size_t row) {
            return (bit(orders.less) & bit(own[row] < other[row])) |
                   (bit(orders.equal) & bit(own[row] == other[row])) |
                   (bit(orders.greater) & bit(own[row] > other[row]));
        });
    };
}

class Evaluator {
public:
    Evaluator(const FilterScope& scope, const std::stop_token& stop) : scope_(scope), stop_(stop) {}

    [[nodiscard]] Marks marks(const Expression& node) const {
        throwIfStopped(stop_);
        switch (node.kind) {
        case Kind::Compare:
            return node.arguments[0].type == ValueType::Text ? compareTexts(node)
                                                             : compareNumbers(node);
        case Kind::In:
            return node.arguments[0].type == ValueType::Text ? amongTexts(node)
                                                             : amongNumbers(node);
        case Kind::IsMissing:
            return negation(node.arguments[0].type == ValueType::Text
                                ? byLevel(node.arguments[0], [](std::string_view) { return true; })
                                : between(numbers(node.arguments[0]), -infinity, infinity));
        case Kind::Like:
            return byLevel(node.arguments[0], [&](std::string_view level) {
                return isLike(lowerCase(level), node.text) == node.orders.equal;
            });
        case Kind::Word:
            return inAnyCell(node.text);
        case Kind::Not:
            return negation(marks(node.arguments[0]));
        default:
            std::vector<Marks> parts(node.arguments.size());
            std::ranges::transform(node.arguments, parts.begin(),
                                   [&](const Expression& part) { return marks(part); });
            return joining(node.kind, std::move(parts));
        }
    }

    [[nodiscard]] Numbers numbers(const Expression& node, bool byLocalClock = false) const {
        if (node.kind == Kind::Literal) {
            return [value = node.number](Block block, std::vector<double>& scratch) {
                scratch.assign(block.count, value);
                return std::span<const double>(scratch);
            };
        }
        if (node.kind == Kind::Column) {
            return cellsOf(columnOf(scope_, node), byLocalClock);
        }
        const ExpressionFunction* const function = node.function;
        if (function->form == ExpressionFunction::Form::Lookup) {
            return lookedUp(node);
        }
        if (function->numberOfText != nullptr) {
            return ofLevels(texts(node.arguments[0]), function->numberOfText);
        }
        std::vector<Numbers> arguments;
        arguments.reserve(node.arguments.size());
        for (const Expression& argument : node.arguments) {
            arguments.push_back(numbers(argument, function->byLocalClock));
        }
        return [function, arguments = std::move(arguments)](Block block,
                                                            std::vector<double>& scratch) {
            std::vector<std::vector<double>> spaces(arguments.size());
            std::vector<std::span<const double>> values(arguments.size());
            for (std::size_t place = 0; place < arguments.size(); ++place) {
                values[place] = arguments[place](block, spaces[place]);
            }
            scratch.resize(block.count);
            function->ofNumbers(values, scratch);
            return std::span<const double>(scratch);
        };
    }

    [[nodiscard]] Texts texts(const Expression& node) const {
        if (node.type == ValueType::Number) {
            return textsOf(valuesOf(scope_, node, stop_));
        }
        Texts own;
        if (node.kind == Kind::Literal) {
            own.codes = own.keep(std::vector<std::uint32_t>(scope_.table.rowCount));
            own.levels = own.keep(std::vector{node.text});
            return own;
        }
        if (node.kind == Kind::Column) {
            return textsOf(columnOf(scope_, node));
        }
        if (node.function->form == ExpressionFunction::Form::Join) {
            return joined(node.arguments[0], node.arguments[1]);
        }
        own = texts(node.arguments[0]);
        const auto count = static_cast<std::size_t>(
            node.arguments.size() > 1 ? std::min(node.arguments[1].number, 1e9) : 0);
        // A level is spelled as its first cell was, so only its key is the same in every file.
        const bool isCells = node.arguments[0].kind == Kind::Column;
        own.levels = own.keep(eachLevel(own, std::string(),
                                        [&](const std::string& level) {
                                            return node.function->textOfText(
                                                isCells ? categoryKey(level) : level, count);
                                        }))
                         .first(own.levels.size());
        return own;
    }

private:
    [[nodiscard]] static Numbers cellsOf(const Column& column, bool byLocalClock) {
        if (!byLocalClock || column.kind != ColumnKind::DateTime || column.marks.empty()) {
            return [&column](Block block, std::vector<double>& scratch) {
                return column.numbers.read(block.first, block.count, scratch);
            };
        }
        return [&column](Block block, std::vector<double>& scratch) {
            scratch.resize(block.count);
            for (std::size_t row = 0; row < block.count; ++row) {
                scratch[row] = column.localTime(static_cast<Row>(block.first + row));
            }
            return std::span<const double>(scratch);
        };
    }

    [[nodiscard]] Texts textsOf(const Column& column) const {
        if (column.isCoded()) {
            return {column.codes, column.levels};
        }
        std::vector<std::uint32_t> codes;
        std::vector<std::string> levels;
        for (const DistinctValue& value : distinctValues(column, missingCode, stop_, &codes)) {
            levels.push_back(column.text(value.firstRow));
        }
        Texts own;
        own.codes = own.keep(std::move(codes));
        own.levels = own.keep(std::move(levels));
        return own;
    }

    [[nodiscard]] Texts joined(const Expression& left, const Expression& right) const {
        const std::array sides{texts(left), texts(right)};
        const auto textAt = [&](std::size_t side, Row row) {
            const std::uint32_t code = sides[side].codes[row];
            return code == missingCode ? std::string() : categoryKey(sides[side].levels[code]);
        };
        std::vector<std::uint32_t> codes(sides[0].codes.size());
        std::vector<std::string> levels;
        std::unordered_map<std::uint64_t, std::uint32_t> codeOfPair;
        forEachRow(codes.size(), stop_, [&](Row row) {
            const auto [found, isNew] = codeOfPair.try_emplace(
                std::uint64_t{sides[0].codes[row]} << 32U | sides[1].codes[row],
                static_cast<std::uint32_t>(levels.size()));
            if (isNew) {
                levels.push_back(textAt(0, row) + " & " + textAt(1, row));
            }
            codes[row] = found->second;
        });
        Texts own;
        own.codes = own.keep(std::move(codes));
        own.levels = own.keep(std::move(levels));
        return own;
    }

    [[nodiscard]] Numbers lookedUp(const Expression& node) const {
        std::unordered_map<std::string, double> listed;
        for (std::size_t place = 1; place < node.arguments.size(); place += 2) {
            listed.emplace(lowerCase(categoryKey(node.arguments[place].text)),
                           node.arguments[place + 1].number);
        }
        return ofLevels(texts(node.arguments[0]), [&](const std::string& level) {
            const auto found = listed.find(lowerCase(categoryKey(level)));
            return found == listed.end() ? reading::noValue : found->second;
        });
    }

    /// One value for each level, and a last one for missing cells.
    template <class Value, class ValueOf>
    [[nodiscard]] std::vector<Value> eachLevel(const Texts& own, const Value& ofMissing,
                                               const ValueOf& valueOf) const {
        std::vector<Value> values(own.levels.size() + 1, ofMissing);
        forEachBlock(own.levels.size(), stop_, [&](Block block) {
            for (std::size_t level = block.first; level < block.first + block.count; ++level) {
                if (!own.levels[level].empty()) {
                    values[level] = valueOf(own.levels[level]);
                }
            }
        });
        return values;
    }

    template <class ValueOf>
    [[nodiscard]] Numbers ofLevels(const Texts& own, const ValueOf& valueOf) const {
        return [own, values = eachLevel(own, reading::noValue, valueOf)](
                   Block block, std::vector<double>& scratch) {
            scratch.resize(block.count);
            std::ranges::transform(
                own.codes.subspan(block.first, block.count), scratch.begin(),
                [&](std::size_t code) { return values[std::min(code, values.size() - 1)]; });
            return std::span<const double>(scratch);
        };
    }

    template <class Test>
    [[nodiscard]] Marks byLevel(const Expression& term, const Test& passes) const {
        const Texts own = texts(term);
        return [own, passed = eachLevel(own, std::uint8_t{0}, passes)](Block block,
                                                                       std::uint64_t* words) {
            const std::uint32_t* const codes = &own.codes[block.first];
            const std::uint8_t* const ofLevel = passed.data();
            const auto last = static_cast<std::uint32_t>(passed.size() - 1);
            markWhere(block.count, words,
                      [=](std::size_t row) { return ofLevel[std::min(codes[row], last)]; });
        };
    }

    [[nodiscard]] Marks compareNumbers(const Expression& node) const {
        const Expression& right = node.arguments[1];
        return right.kind == Kind::Literal
                   ? againstLiteral(numbers(node.arguments[0]), node.orders, right)
                   : againstTerm(numbers(node.arguments[0]), node.orders, numbers(right));
    }

    [[nodiscard]] Marks amongNumbers(const Expression& node) const {
        const Numbers term = numbers(node.arguments[0]);
        Marks listed = among(term, std::span(node.arguments).subspan(1));
        if (node.orders.equal) {
            return listed;
        }
        return joining(Kind::And,
                       {negation(std::move(listed)), between(term, -infinity, infinity)});
    }

    [[nodiscard]] Marks amongTexts(const Expression& node) const {
        std::unordered_set<std::string_view, CaselessHash, CaselessEqual> inAnyCase;
        std::unordered_set<std::string_view> exact;
        HashFilter filter;
        for (const Expression& literal : std::span(node.arguments).subspan(1)) {
            filter.add(CaselessHash()(literal.text));
            if (literal.exact) {
                exact.insert(literal.text);
            } else {
                inAnyCase.insert(literal.text);
            }
        }
        return byLevel(node.arguments[0], [&](std::string_view level) {
            const bool listed = filter.mayHold(CaselessHash()(level)) &&
                                (inAnyCase.contains(level) || exact.contains(level));
            return listed == node.orders.equal;
        });
    }

    [[nodiscard]] Marks compareTexts(const Expression& node) const {
        if (const Expression& right = node.arguments[1]; right.kind == Kind::Literal) {
            if (!node.orders.isOrdering()) {
                return amongTexts(node);
            }
            return byLevel(node.arguments[0],
                           [&, lower = lowerCase(right.text)](std::string_view level) {
                               return node.orders.accepts(lowerCase(level).compare(lower));
                           });
        }
        // By their ranks among the values of both.
        const std::array sides{texts(node.arguments[0]), texts(node.arguments[1])};
        std::vector<std::string> sorted;
        for (const Texts& side : sides) {
            std::ranges::transform(side.levels, std::back_inserter(sorted),
                                   [](const std::string& level) { return lowerCase(level); });
        }
        std::ranges::sort(sorted);
        const auto rankOf = [&](const std::string& level) {
            return static_cast<double>(std::ranges::lower_bound(sorted, lowerCase(level)) -
                                       sorted.begin());
        };
        return againstTerm(ofLevels(sides[0], rankOf), node.orders, ofLevels(sides[1], rankOf));
    }

    [[nodiscard]] Marks inAnyCell(const std::string& word) const {
        std::vector<Marks> parts;
        const std::string lower = lowerCase(word);
        for (const Column& column : scope_.table.columns) {
            const Expression term{
                .kind = Kind::Column, .type = typeOf(column), .text = column.name};
            if (column.isCoded()) {
                parts.push_back(byLevel(term, [&](std::string_view level) {
                    return lowerCase(level).find(lower) != std::string::npos;
                }));
            } else if (const Expression value = typedLiteral(scope_.table, term.type, word);
                       !std::isnan(value.number)) {
                parts.push_back(between(numbers(term), value.number, value.upTo));
            }
        }
        return joining(Kind::Or, std::move(parts));
    }

    const FilterScope& scope_;
    const std::stop_token& stop_;
};

/// Texts that a category would take as one value become one level.
Column categoryOf(const Texts& texts, const std::stop_token& stop) {
    constexpr std::uint32_t unmet = missingCode - 1;
    Column column{.kind = ColumnKind::Category};
    column.codes.assign(texts.codes.size(), missingCode);
    std::vector<std::uint32_t> newCodes(texts.levels.size(), unmet);
    std::unordered_map<std::string, std::uint32_t> byKey;
    forEachRow(texts.codes.size(), stop, [&](Row row) {
        const std::uint32_t code = texts.codes[row];
        if (code == missingCode || texts.levels[code].empty()) {
            ++column.missing;
            return;
        }
        if (newCodes[code] == unmet) {
            const auto [found, isNew] = byKey.try_emplace(categoryKey(texts.levels[code]),
                                                          static_cast<std::uint32_t>(byKey.size()));
            if (isNew) {
                column.levels.push_back(texts.levels[code]);
            }
            newCodes[code] = found->second;
        }
        column.codes[row] = newCodes[code];
    });
    if (seldomRepeats(column)) {
        column.kind = ColumnKind::Text;
    }
    return column;
}

} // namespace
} // namespace evaluating

RowSet rowsWhere(const FilterScope& scope, const Expression& condition,
                 const std::stop_token& stop) {
    using namespace evaluating;
    const Marks marks = Evaluator(scope, stop).marks(condition);
    RowSet rows(scope.table.rowCount);
    forEachBlock(rows.tableRows(), stop, [&](Block block) {
        marks(block, &rows.words()[block.first / RowSet::rowsPerWord]);
    });
    return rows;
}

Column valuesOf(const FilterScope& scope, const Expression& expression,
                const std::stop_token& stop) {
    using namespace evaluating;
    if (expression.kind == Expression::Kind::Column) {
        Column copy = columnOf(scope, expression);
        copy.name.clear();
        return copy;
    }
    if (expression.type == ValueType::Text) {
        return categoryOf(Evaluator(scope, stop).texts(expression), stop);
    }
    std::vector<double> values(scope.table.rowCount);
    if (expression.type == ValueType::Truth) {
        rowsWhere(scope, expression, stop).forEach([&](Row row) { values[row] = 1; });
    } else {
        const Numbers numbers = Evaluator(scope, stop).numbers(expression);
        forEachBlock(values.size(), stop, [&](Block block) {
            std::vector<double> scratch;
            std::ranges::copy(numbers(block, scratch), &values[block.first]);
        });
    }
    Column column{.kind = expression.type == ValueType::Time ? ColumnKind::DateTime
                                                             : ColumnKind::Number,
                  .numbers = std::move(values)};
    column.missing = column.numbers.countNan();
    return column;
}

} // namespace fraudlens

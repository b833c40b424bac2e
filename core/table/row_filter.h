#pragma once
// Conditions and terms as text. docs/expressions.md describes their language.

#include "core/base/error.h"
#include "core/base/row_set.h"
#include "core/table/table.h"
#include "core/table/value_list.h"

#include <functional>
#include <map>
#include <stop_token>

namespace fraudlens {

inline constexpr std::size_t longestCondition = 100'000;

/// A fault in a filter, with the bytes that it is about.
class FilterError : public InputError {
public:
    FilterError(const std::string& message, std::size_t first, std::size_t bytes)
        : InputError(message), start(first), length(bytes) {}

    std::size_t start;
    std::size_t length;
};

/// What the names in a filter refer to.
struct FilterScope {
    struct Alias {
        std::string name;
        std::string term; ///< It names columns only.
    };

    const Table& table;
    const Table* derived = nullptr;
    /// Whether a plain word, which any cell may hold, is a condition.
    bool words = true;
    /// Columns that may not be named, each with the reason.
    std::map<std::string, std::string> barred;
    /// The event's time and its name, where no single column holds it.
    std::shared_ptr<const Column> time;
    std::string timeName;
    /// Further names, such as those under which the window shows features.
    std::vector<Alias> aliases;
    /// Gives the lists that conditions name. Without it, they may name none.
    std::function<ValueList(const ValueList::Source&)> lists;
    /// The column of dates by which a listed value counts only once it was listed; may be empty.
    std::string listClock;
};

/// An empty condition gives all rows. A fault is a FilterError.
[[nodiscard]] RowSet rowsWhere(const FilterScope& scope, std::string_view condition,
                               const std::stop_token& stop = {});

/// A term's value in every row, named by the term. A condition gives 1 or 0. A fault is a
/// FilterError.
[[nodiscard]] Column valuesOf(const FilterScope& scope, std::string_view term,
                              const std::stop_token& stop = {});

/// The parts that an outermost `and` joins; none of an empty condition. Any text is taken.
[[nodiscard]] std::vector<std::string> conjunctsOf(std::string_view condition);
[[nodiscard]] std::string joinedByAnd(std::span<const std::string> parts);

/// In backticks, or in quotes, unless it reads rightly without.
[[nodiscard]] std::string nameInCondition(std::string_view columnName);
[[nodiscard]] std::string valueInCondition(std::string_view text);

/// These of a category's `levels` as values that find exactly their rows, also where another level
/// differs from one in letter case alone.
[[nodiscard]] std::vector<std::string> levelsInCondition(std::span<const std::string> levels,
                                                         std::span<const std::uint32_t> codes);

/// A condition on one of the table's own columns, to show how one is written.
[[nodiscard]] std::string exampleCondition(const Table& table);

} // namespace fraudlens

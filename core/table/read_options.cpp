#include "core/table/read_options.h"

#include "core/table/spelling.h"

#include <array>

namespace fraudlens {
namespace {

using namespace std::string_view_literals;

constexpr std::array kindNames = {"number"sv, "category"sv, "datetime"sv, "text"sv};
constexpr std::array markNames = {"point"sv, "comma"sv};
constexpr std::array orderNames = {"day-first"sv, "month-first"sv};
constexpr std::array separatorNames = {"comma"sv, "semicolon"sv, "tab"sv,   "pipe"sv,
                                       "space"sv, "colon"sv,     "tilde"sv, "caret"sv};
constexpr std::string_view separators = ",;\t| :~^";

} // namespace

std::string_view nameOf(ColumnKind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(DecimalMark mark) {
    return markNames.at(static_cast<std::size_t>(mark));
}

std::string_view nameOf(DateOrder order) {
    return orderNames.at(static_cast<std::size_t>(order));
}

std::string separatorName(char separator) {
    const std::size_t place = separators.find(separator);
    return place < separators.size() ? std::string(separatorNames.at(place))
                                     : std::string(1, separator);
}

ColumnKind parseColumnKind(std::string_view name) {
    return parseSpelling<ColumnKind>(kindNames, name, "kind of column");
}

DecimalMark parseDecimalMark(std::string_view name) {
    return parseSpelling<DecimalMark>(markNames, name, "decimal mark");
}

DateOrder parseDateOrder(std::string_view name) {
    return parseSpelling<DateOrder>(orderNames, name, "date order");
}

char parseSeparator(std::string_view name) {
    if (name.size() == 1 && separators.find(name) != std::string_view::npos) {
        return name.front();
    }
    return name == "\\t"
               ? '\t'
               : separators[parseSpelling<std::size_t>(separatorNames, name, "separator")];
}

} // namespace fraudlens

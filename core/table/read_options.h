#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fraudlens {

enum class ColumnKind { Number, Category, DateTime, Text };
enum class DecimalMark { Point, Comma };
enum class DateOrder { DayFirst, MonthFirst };

/// What the user stated about a file. Whatever is unset is worked out from its content.
struct ReadOptions {
    std::optional<char> separator;
    std::optional<bool> header;
    std::optional<DecimalMark> decimal;
    std::optional<DateOrder> dateOrder;
    std::optional<std::string> encoding;     ///< Any name that ICU knows, such as "windows-1252".
    std::map<std::string, ColumnKind> kinds; ///< By column name.
    std::optional<std::string> sheet;

    bool operator==(const ReadOptions&) const = default;
};

/// The spellings in options, JSON and saved files: "datetime", "comma", "day-first".
[[nodiscard]] std::string_view nameOf(ColumnKind kind);
[[nodiscard]] std::string_view nameOf(DecimalMark mark);
[[nodiscard]] std::string_view nameOf(DateOrder order);
/// "comma", "semicolon", "tab", "pipe", or the character itself.
[[nodiscard]] std::string separatorName(char separator);

/// The inverses. Any other text is an InputError that lists the spellings.
[[nodiscard]] ColumnKind parseColumnKind(std::string_view name);
[[nodiscard]] DecimalMark parseDecimalMark(std::string_view name);
[[nodiscard]] DateOrder parseDateOrder(std::string_view name);
[[nodiscard]] char parseSeparator(std::string_view name);

} // namespace fraudlens

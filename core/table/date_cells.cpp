#include "core/base/format.h"
#include "core/table/cell_values.h"
#include "core/table/table.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace fraudlens::reading {
namespace {

/// Takes the parts of a date from the front of a cell.
class DateScanner {
public:
    struct Digits {
        int value = 0;
        std::size_t count = 0;
    };

    explicit DateScanner(std::string_view text) : text_(text) {}

    [[nodiscard]] bool done() const { return text_.empty(); }
    [[nodiscard]] char peek() const { return done() ? '\0' : text_.front(); }

    bool take(char letter) {
        const bool found = !done() && text_.front() == letter;
        text_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skipAny(std::string_view letters) {
        while (!done() && letters.find(text_.front()) != std::string_view::npos) {
            text_.remove_prefix(1);
        }
    }

    Digits digits(std::size_t most) {
        Digits digits;
        for (; digits.count < most && isDigit(peek()); ++digits.count) {
            digits.value = 10 * digits.value + (peek() - '0');
            text_.remove_prefix(1);
        }
        return digits;
    }

    /// Takes the next word if it is in the list.
    bool takeWord(std::string_view list) {
        std::size_t length = 0;
        while (length < text_.size() && lowerCase(text_[length]) >= 'a' &&
               lowerCase(text_[length]) <= 'z') {
            ++length;
        }
        const bool found = length > 0 && isOneOf(text_.substr(0, length), list);
        text_.remove_prefix(found ? length : 0);
        return found;
    }

    /// From 1; 0 if the next word is no month.
    int monthName() {
        static constexpr std::array months = {"jan january", "feb february", "mar march",
                                              "apr april",   "may",          "jun june",
                                              "jul july",    "aug august",   "sep sept september",
                                              "oct october", "nov november", "dec december"};
        for (std::size_t month = 0; month < months.size() && !isDigit(peek()); ++month) {
            if (takeWord(months[month])) {
                return static_cast<int>(month) + 1;
            }
        }
        return 0;
    }

private:
    std::string_view text_;
};

double midnightOf(DateScanner::Digits year, int month, int day) {
    constexpr int firstShortYear = 69; // As in POSIX: 69 is 1969, 68 is 2068.
    if ((year.count != 2 && year.count != 4) || month > 12 || day > 31) {
        return noValue;
    }
    const int century = year.count == 4 ? 0 : year.value < firstShortYear ? 2000 : 1900;
    const auto date = std::chrono::year(century + year.value) / month / day;
    return date.ok() ? secondsPerDay * std::chrono::sys_days(date).time_since_epoch().count()
                     : noValue;
}

Readings eitherWay(double value) {
    return {value, value};
}

double compactDate(int digits) {
    const int year = digits / 10000;
    return year >= 1900 && year < 2200 ? midnightOf({year, 4}, digits / 100 % 100, digits % 100)
                                       : noValue;
}

Readings scanDate(DateScanner& scanner) {
    constexpr std::string_view ordinals = "st nd rd th";
    if (const int month = scanner.monthName(); month != 0) {
        scanner.skipAny(" .-/");
        const int day = scanner.digits(2).value;
        scanner.takeWord(ordinals);
        if (isDigit(scanner.peek())) {
            return {};
        }
        scanner.skipAny(" ,-/");
        return eitherWay(midnightOf(scanner.digits(4), month, day));
    }
    const auto first = scanner.digits(8);
    if (first.count == 8) {
        return eitherWay(compactDate(first.value));
    }
    scanner.takeWord(ordinals);
    const char mark = scanner.peek();
    const bool marked = scanner.take('-') || scanner.take('/') || scanner.take('.');
    scanner.skipAny(" ");
    if (const int month = scanner.monthName(); month != 0) {
        scanner.skipAny(" .,-/");
        const auto last = scanner.digits(4);
        return eitherWay(first.count == 4 ? midnightOf(first, month, last.value)
                                          : midnightOf(last, month, first.value));
    }
    const auto second = scanner.digits(2);
    if (!marked || !scanner.take(mark)) {
        return {};
    }
    const auto third = scanner.digits(4);
    if (first.count == 4) {
        return eitherWay(midnightOf(first, second.value, third.value));
    }
    // 1.2.10 is more likely a version, and 1-5-10 a code.
    if (third.count == 2 && mark != '/' && first.count + second.count != 4) {
        return {};
    }
    const double dayFirst = midnightOf(third, second.value, first.value);
    const double monthFirst = midnightOf(third, first.value, second.value);
    // Those who write dots put the day first.
    return mark == '.' && !std::isnan(dayFirst) ? eitherWay(dayFirst)
                                                : Readings{dayFirst, monthFirst};
}

/// The seconds by which the zone is ahead of UTC.
double scanZone(DateScanner& scanner) {
    scanner.takeWord("z utc gmt");
    const int sign = scanner.take('+') ? 1 : scanner.take('-') ? -1 : 0;
    if (sign == 0) {
        return 0;
    }
    const auto hours = scanner.digits(2);
    scanner.take(':');
    const int minutes = scanner.digits(2).value;
    scanner.skipAny(" ");
    scanner.takeWord("utc");
    return hours.count == 0 || hours.value > 14 || minutes > 59
               ? noValue
               : sign * (3600.0 * hours.value + 60.0 * minutes);
}

/// After a date, the colons may be left out or be dots.
double scanClock(DateScanner& scanner, bool afterDate) {
    const auto takeMark = [&] { return scanner.take(':') || (afterDate && scanner.take('.')); };
    const auto hours = scanner.digits(2);
    const bool marked = takeMark();
    const auto minutes = scanner.digits(2);
    if (hours.count == 0 || minutes.count != 2 || !(marked || afterDate)) {
        return noValue;
    }
    double seconds = 0;
    if (marked ? takeMark() : isDigit(scanner.peek())) {
        const auto whole = scanner.digits(2);
        seconds = whole.count == 2 ? whole.value : noValue;
        if (scanner.take('.') || scanner.take(',')) {
            const auto fraction = scanner.digits(9);
            seconds += fraction.value / std::pow(10.0, fraction.count);
        }
    }
    int hour = hours.value;
    scanner.skipAny(" ");
    if (const bool morning = scanner.takeWord("am"); morning || scanner.takeWord("pm")) {
        hour = hour > 12 ? hour : hour % 12 + (morning ? 0 : 12);
        scanner.skipAny(" ");
    }
    const double clock = 3600.0 * hour + 60.0 * minutes.value + seconds;
    if (minutes.value > 59 || seconds >= 61 || clock > secondsPerDay - (afterDate ? 0 : 1e-6)) {
        return noValue;
    }
    return clock;
}

} // namespace

Readings readDateTime(std::string_view cell) {
    DateScanner scanner(cell);
    if (cell.substr(0, 3).find(':') != std::string_view::npos) {
        const double clock = scanClock(scanner, false);
        return eitherWay(scanner.done() ? clock : noValue);
    }
    if (scanner.takeWord("mon tue wed thu fri sat sun monday tuesday wednesday thursday friday "
                         "saturday sunday")) {
        scanner.skipAny(" ,.");
    }
    const Readings date = scanDate(scanner);
    if (scanner.done() || !date.any()) {
        return date;
    }
    constexpr std::size_t compactStamp = 14;
    if (isDigit(scanner.peek()) &&
        (cell.size() != compactStamp || !std::ranges::all_of(cell, isDigit))) {
        return {};
    }
    scanner.skipAny("T ,:_");
    const double clock = scanClock(scanner, true);
    const bool zoned = !scanner.done();
    const double zone = scanZone(scanner);
    if (!scanner.done() || std::isnan(zone)) {
        return {};
    }
    return {date.first + (clock - zone), date.second + (clock - zone),
            static_cast<std::int16_t>(zone / 60), zoned};
}

Readings readNumberAsDate(std::string_view cell) {
    constexpr double sheetDayOf1970 = 25569;
    const double number = parseExact(cell).value_or(noValue);
    if (number >= 1e4 && number < 1e5) {
        return eitherWay(std::round((number - sheetDayOf1970) * secondsPerDay));
    }

    if (number >= 1e8 && number < 1e13) {
        return eitherWay(number < 1e11 ? number : number / 1000);
    }
    return {};
}

} // namespace fraudlens::reading

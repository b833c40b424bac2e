#include "core/table/expression_functions.h"

#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <numbers>
#include <type_traits>

namespace fraudlens {
namespace functions {
namespace {

constexpr ValueType number = ValueType::Number;
constexpr ValueType moment = ValueType::Time;
constexpr ValueType words = ValueType::Text;

double remainderOf(double value, double period) {
    return value - period * std::floor(value / period);
}

/// The loop over rows for a function of one, two or four numbers.
template <class Function>
auto eachRow(Function) {
    return +[](ArgumentValues x, std::span<double> results) {
        for (std::size_t row = 0; row < results.size(); ++row) {
            double value = 0;
            if constexpr (std::is_invocable_v<Function, double>) {
                value = Function()(x[0][row]);
            } else if constexpr (std::is_invocable_v<Function, double, double>) {
                value = Function()(x[0][row], x[1][row]);
            } else {
                value = Function()(x[0][row], x[1][row], x[2][row], x[3][row]);
            }
            results[row] = std::isfinite(value) ? value : reading::noValue;
        }
    };
}

template <class Part>
auto partOfDate(Part) {
    return eachRow([](double seconds) -> double {
        constexpr double furthest = 2.5e11; // About 8,000 years.
        if (std::isnan(seconds) || std::abs(seconds) > furthest) {
            return reading::noValue;
        }
        const std::chrono::days day(std::llround(std::floor(seconds / secondsPerDay)));
        return Part()(std::chrono::year_month_day(std::chrono::sys_days(day)));
    });
}

/// Where each character begins, and the text's end.
std::vector<std::size_t> characterBounds(std::string_view text) {
    std::vector<std::size_t> bounds;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (at == 0 || at == text.size() ||
            (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U) {
            bounds.push_back(at);
        }
    }
    return bounds;
}

/// The great-circle distance, by the haversine formula.
double kilometres(double north, double east, double otherNorth, double otherEast) {
    constexpr double earthRadius = 6371.0088;
    constexpr double radian = std::numbers::pi / 180;
    const auto haversine = [](double degrees) {
        return std::pow(std::sin(degrees * radian / 2), 2);
    };
    const double share = haversine(otherNorth - north) + std::cos(north * radian) *
                                                             std::cos(otherNorth * radian) *
                                                             haversine(otherEast - east);
    return 2 * earthRadius * std::asin(std::sqrt(std::min(share, 1.0)));
}

std::vector<ExpressionFunction> ofQuantities() {
    return {
        {"+",
         "number + number",
         {number, number},
         "{0} + {1}",
         "{0} + {1}",
         eachRow(std::plus<double>())},
        {"-",
         "number - number, or days(from, to) for times",
         {number, number},
         "{0} − {1}",
         "{0} - {1}",
         eachRow(std::minus<double>())},
        {"*",
         "number * number",
         {number, number},
         "{0} × {1}",
         "{0} * {1}",
         eachRow(std::multiplies<double>())},
        {"/",
         "number / number",
         {number, number},
         "{0} ÷ {1}",
         "{0} / NULLIF({1}, 0e0)",
         eachRow(std::divides<double>())},
        {"abs", "abs(number)", {number}, "the size of {0}", "ABS({0})", eachRow([](double x) {
             return std::abs(x);
         })},
        {"log",
         "log(number)",
         {number},
         "the logarithm of {0}",
         "CASE WHEN {0} > 0 THEN LN({0}) END",
         eachRow([](double x) { return std::log(x); })},
        {"floor",
         "floor(number)",
         {number},
         "{0} rounded down",
         "FLOOR({0})",
         eachRow([](double x) { return std::floor(x); })},
        {"distance",
         "distance(latitude, longitude, latitude, longitude)",
         {number, number, number, number},
         "the kilometres from {0}, {1} to {2}, {3}",
         "CASE WHEN {0} + {1} + {2} + {3} IS NOT NULL THEN 12742.0176e0 * ASIN(SQRT(GREATEST(0e0, "
         "LEAST(1e0, POWER(SIN(RADIANS({2} - {0}) / 2), 2) + COS(RADIANS({0})) * COS(RADIANS({2})) "
         "* POWER(SIN(RADIANS({3} - {1}) / 2), 2))))) END",
         eachRow([](double a, double b, double c, double d) { return kilometres(a, b, c, d); })},
    };
}

std::vector<ExpressionFunction> ofTimes() {
    return {
        {"days",
         "days(from, to)",
         {moment, moment},
         "the days from {0} to {1}",
         "({1} - {0}) / 86400e0",
         eachRow([](double from, double to) { return (to - from) / secondsPerDay; })},
        {"years",
         "years(from, to)",
         {moment, moment},
         "the whole years from {0} to {1}",
         "FLOOR(({1} - {0}) / 31557600e0)",
         eachRow([](double from, double to) {
             return std::floor((to - from) / (365.25 * secondsPerDay));
         })},
        {.name = "hour",
         .usage = "hour(time)",
         .takes = {moment},
         .words = "the hour of {0}",
         .sql = "FLOOR({0} / 3600e0) - 24 * FLOOR({0} / 86400e0)",
         .ofNumbers = eachRow(
             [](double time) { return std::floor(remainderOf(time, secondsPerDay) / 3600); }),
         .byLocalClock = true},
        {.name = "weekday",
         .usage = "weekday(time)",
         .takes = {moment},
         .words = "the weekday of {0}",
         // 1970 began on a Thursday.
         .sql = "FLOOR({0} / 86400e0) + 3 - 7 * FLOOR(({0} + 259200e0) / 604800e0)",
         .ofNumbers = eachRow(
             [](double time) { return remainderOf(std::floor(time / secondsPerDay) + 3, 7); }),
         .byLocalClock = true},
        {.name = "day",
         .usage = "day(time)",
         .takes = {moment},
         .words = "the day of the month of {0}",
         .sql = "EXTRACT(DAY FROM DATE '1970-01-01' + CAST(FLOOR({0} / 86400e0) AS INT))",
         .ofNumbers = partOfDate(
             [](std::chrono::year_month_day date) { return static_cast<unsigned>(date.day()); }),
         .byLocalClock = true},
        {.name = "month",
         .usage = "month(time)",
         .takes = {moment},
         .words = "the month of {0}",
         .sql = "EXTRACT(MONTH FROM DATE '1970-01-01' + CAST(FLOOR({0} / 86400e0) AS INT))",
         .ofNumbers = partOfDate(
             [](std::chrono::year_month_day date) { return static_cast<unsigned>(date.month()); }),
         .byLocalClock = true},
        {.name = "year",
         .usage = "year(time)",
         .takes = {moment},
         .words = "the year of {0}",
         .sql = "EXTRACT(YEAR FROM DATE '1970-01-01' + CAST(FLOOR({0} / 86400e0) AS INT))",
         .ofNumbers = partOfDate(
             [](std::chrono::year_month_day date) { return static_cast<int>(date.year()); }),
         .byLocalClock = true},
    };
}

std::vector<ExpressionFunction> ofTexts() {
    return {
        {.name = "number",
         .usage = "number(text)",
         .takes = {words},
         .words = "{0}",
         .numberOfText = [](std::string_view text) { return reading::readNumber(text).first; }},
        {.name = "length",
         .usage = "length(text)",
         .takes = {words},
         .words = "the length of {0}",
         .sql = "LENGTH({0})",
         .numberOfText = [](std::string_view text) -> double {
             return characterBounds(text).size() - 1;
         }},
        {.name = "digits",
         .usage = "digits(text)",
         .takes = {words},
         .words = "the number of digits in {0}",
         .sql = "LENGTH({0}) - LENGTH(TRANSLATE({0}, '0123456789', ''))",
         .numberOfText = [](std::string_view text) -> double {
             return std::ranges::count_if(
                 text, [](char letter) { return letter >= '0' && letter <= '9'; });
         }},
        {.name = "capitals",
         .usage = "capitals(text)",
         .takes = {words},
         .words = "the number of capitals in {0}",
         .sql = "LENGTH({0}) - LENGTH(TRANSLATE({0}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', ''))",
         .numberOfText = [](std::string_view text) -> double {
             return std::ranges::count_if(
                 text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
         },
         .byOwnSpelling = true},
        {.name = "left",
         .usage = "left(text, count)",
         .takes = {words, number},
         .words = "the first {1} characters of {0}",
         .sql = "LEFT({0}, CAST(FLOOR(LEAST({1}, 1e9)) AS INT))",
         .textOfText =
             [](std::string_view text, std::size_t count) {
                 const std::vector<std::size_t> bounds = characterBounds(text);
                 return std::string(text.substr(0, bounds[std::min(count, bounds.size() - 1)]));
             }},
        {.name = "right",
         .usage = "right(text, count)",
         .takes = {words, number},
         .words = "the last {1} characters of {0}",
         .sql = "RIGHT({0}, CAST(FLOOR(LEAST({1}, 1e9)) AS INT))",
         .textOfText =
             [](std::string_view text, std::size_t count) {
                 const std::vector<std::size_t> bounds = characterBounds(text);
                 return std::string(
                     text.substr(bounds[bounds.size() - 1 - std::min(count, bounds.size() - 1)]));
             }},
        {.name = "domain",
         .usage = "domain(address)",
         .takes = {words},
         .words = "the domain of {0}",
         .sql = "TRANSLATE(RIGHT({0}, GREATEST(0, POSITION('@' IN REVERSE({0})) - 1)), "
                "'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')",
         .textOfText =
             [](std::string_view text, std::size_t) {
                 const std::size_t at = text.rfind('@');
                 return at == std::string_view::npos ? std::string()
                                                     : lowerCase(text.substr(at + 1));
             }},
        {.name = "join",
         .usage = "join(value, value)",
         .takes = {words, words},
         .words = "{0} with {1}",
         .sql = "COALESCE({0}, '') || ' & ' || COALESCE({1}, '')",
         .form = ExpressionFunction::Form::Join},
        {.name = "lookup",
         .usage = R"(lookup(key, "value", number, "value", number))",
         .takes = {words},
         .words = "the number listed for {0}",
         .form = ExpressionFunction::Form::Lookup},
    };
}

} // namespace
} // namespace functions

std::span<const ExpressionFunction> expressionFunctions() {
    static const std::vector<ExpressionFunction> known = [] {
        std::vector<ExpressionFunction> all = functions::ofQuantities();
        std::ranges::copy(functions::ofTimes(), std::back_inserter(all));
        std::ranges::copy(functions::ofTexts(), std::back_inserter(all));
        return all;
    }();
    return known;
}

std::string withArguments(std::string_view pattern, std::span<const std::string> arguments) {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) {
        store.push_back(argument);
    }
    return fmt::vformat(pattern, store);
}

const ExpressionFunction* findFunction(std::string_view name) {
    const std::span<const ExpressionFunction> known = expressionFunctions();
    const auto found = std::ranges::find(known, lowerCase(name), &ExpressionFunction::name);
    return found == known.end() ? nullptr : &*found;
}

} // namespace fraudlens

#include "core/table/expression_functions.h"

#include "core/table/cell_values.h"
#include "core/table/words.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

namespace fraudlens {
namespace functions {
namespace {

using Values = std::span<const double>;
constexpr ValueType number = ValueType::Number;
constexpr ValueType moment = ValueType::Time;
constexpr ValueType words = ValueType::Text;

double remainderOf(double value, double period) {
    return value - period * std::floor(value / period);
}

std::chrono::year_month_day dateOf(double seconds) {
    return std::chrono::sys_days(
        std::chrono::days(std::llround(std::floor(seconds / secondsPerDay))));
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
double kilometres(Values places) {
    constexpr double earthRadius = 6371.0088;
    constexpr double radian = std::numbers::pi / 180;
    const auto haversine = [](double degrees) {
        return std::pow(std::sin(degrees * radian / 2), 2);
    };
    const double share = haversine(places[2] - places[0]) + std::cos(places[0] * radian) *
                                                                std::cos(places[2] * radian) *
                                                                haversine(places[3] - places[1]);
    return 2 * earthRadius * std::asin(std::sqrt(std::min(share, 1.0)));
}

std::vector<ExpressionFunction> all() {
    return {
        {"+", "number + number", {number, number}, [](Values x) { return x[0] + x[1]; }},
        {"-",
         "number - number, or days(from, to) for times",
         {number, number},
         [](Values x) { return x[0] - x[1]; }},
        {"*", "number * number", {number, number}, [](Values x) { return x[0] * x[1]; }},
        {"/", "number / number", {number, number}, [](Values x) { return x[0] / x[1]; }},
        {"abs", "abs(number)", {number}, [](Values x) { return std::abs(x[0]); }},
        {"log", "log(number)", {number}, [](Values x) { return std::log(x[0]); }},
        {"distance",
         "distance(latitude, longitude, latitude, longitude)",
         {number, number, number, number},
         kilometres},
        {"days",
         "days(from, to)",
         {moment, moment},
         [](Values x) { return (x[1] - x[0]) / secondsPerDay; }},
        {.name = "hour",
         .usage = "hour(time)",
         .takes = {moment},
         .ofNumbers = [](Values x) { return std::floor(remainderOf(x[0], secondsPerDay) / 3600); },
         .byLocalClock = true},
        {.name = "weekday",
         .usage = "weekday(time)",
         .takes = {moment},
         // 1970 began on a Thursday.
         .ofNumbers = [](Values x) { return remainderOf(std::floor(x[0] / secondsPerDay) + 3, 7); },
         .byLocalClock = true},
        {.name = "day",
         .usage = "day(time)",
         .takes = {moment},
         .ofNumbers = [](Values x) -> double { return static_cast<unsigned>(dateOf(x[0]).day()); },
         .byLocalClock = true},
        {.name = "month",
         .usage = "month(time)",
         .takes = {moment},
         .ofNumbers = [](Values x) -> double {
             return static_cast<unsigned>(dateOf(x[0]).month());
         },
         .byLocalClock = true},
        {.name = "year",
         .usage = "year(time)",
         .takes = {moment},
         .ofNumbers = [](Values x) -> double { return static_cast<int>(dateOf(x[0]).year()); },
         .byLocalClock = true},
        {.name = "number",
         .usage = "number(text)",
         .takes = {words},
         .numberOfText = [](std::string_view text) { return reading::readNumber(text).first; }},
        {.name = "length",
         .usage = "length(text)",
         .takes = {words},
         .numberOfText = [](std::string_view text) -> double {
             return characterBounds(text).size() - 1;
         }},
        {.name = "digits",
         .usage = "digits(text)",
         .takes = {words},
         .numberOfText = [](std::string_view text) -> double {
             return std::ranges::count_if(
                 text, [](char letter) { return letter >= '0' && letter <= '9'; });
         }},
        {.name = "left",
         .usage = "left(text, count)",
         .takes = {words, number},
         .textOfText =
             [](std::string_view text, std::size_t count) {
                 const std::vector<std::size_t> bounds = characterBounds(text);
                 return std::string(text.substr(0, bounds[std::min(count, bounds.size() - 1)]));
             }},
        {.name = "right",
         .usage = "right(text, count)",
         .takes = {words, number},
         .textOfText =
             [](std::string_view text, std::size_t count) {
                 const std::vector<std::size_t> bounds = characterBounds(text);
                 return std::string(
                     text.substr(bounds[bounds.size() - 1 - std::min(count, bounds.size() - 1)]));
             }},
        {.name = "domain",
         .usage = "domain(address)",
         .takes = {words},
         .textOfText =
             [](std::string_view text, std::size_t) {
                 const std::size_t at = text.rfind('@');
                 return at == std::string_view::npos ? std::string()
                                                     : lowerCase(text.substr(at + 1));
             }},
    };
}

} // namespace
} // namespace functions

const ExpressionFunction* findFunction(std::string_view name) {
    static const std::vector<ExpressionFunction> known = functions::all();
    const auto found = std::ranges::find(known, lowerCase(name), &ExpressionFunction::name);
    return found == known.end() ? nullptr : &*found;
}

} // namespace fraudlens

#include "tests/support/respelled_log.h"

#include "core/base/random.h"
#include "core/table/sheet_text.h"
#include "tests/support/logs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <fmt/chrono.h>
#include <fmt/format.h>

namespace fraudlens::test {
namespace {

constexpr std::array timePatterns{"%d/%m/%Y %H:%M",
                                  "%m/%d/%Y %I:%M %p",
                                  "%Y%m%d",
                                  "%d.%m.%Y %H:%M:%S",
                                  "%Y-%m-%dT%H:%M:%S.250Z",
                                  "%b %d, %Y %I:%M:%S %p",
                                  "%a, %d %b %Y %H:%M:%S +0530",
                                  "%Y/%m/%d %H.%M",
                                  "%d-%b-%y %H:%M",
                                  "%Y%m%d%H%M%S",
                                  "%d %B %Y, %H:%M",
                                  "%Y-%m-%d %H:%M:%S"};

std::string spelledAmount(std::uint64_t style, long cents) {
    const auto digits = [size = std::abs(cents)](std::string_view group, char point) {
        const long whole = size / 100;
        return fmt::format("{}{}{:02}",
                           whole < 1000
                               ? std::to_string(whole)
                               : fmt::format("{}{}{:03}", whole / 1000, group, whole % 1000),
                           point, size % 100);
    };
    const std::string minus = cents < 0 ? "-" : "";
    const std::array spellings{minus + digits("", '.') + " EUR",
                               minus + "$" + digits(",", '.'),
                               minus + digits(".", ',') + "\u00a0€",
                               cents < 0 ? "(" + digits(",", '.') + ")" : digits(",", '.'),
                               "CHF " + digits("'", '.') + minus,
                               minus + digits("\u202f", ','),
                               minus + digits("", '.')};
    return spellings.at(style % spellings.size());
}

template <class Choices>
const auto& oneOf(const Choices& choices, std::uint64_t pick) {
    return choices.at(pick % choices.size());
}

} // namespace

RespelledLog respelledLog(std::uint64_t seed) {
    using Pair = std::array<std::string, 2>;
    const std::array<Pair, 5> members{
        {{"No", "Sí"}, {"no", "YES"}, {"N", "Y"}, {"false", "True"}, {"nein", "ja"}}};
    const std::array<Pair, 4> statuses{
        {{"normal", "AVÉRÉ"}, {"Норма", "Мошенничество"}, {"ok", "Fraud"}, {"No", "Yes"}}};
    const std::array<Pair, 3> cards{{{"410000", ".0"}, {"C", ""}, {"00000410000", ""}}};
    const std::array<std::string, 7> shops{"Café Noir", "CAFé NOIR", "it's", "Big\u00a0Shop",
                                           "big shop",  "N/A",       "x1"};
    const std::array<std::string, 6> padding{"", "", "", "\t", "\u00a0", " "};
    const bool hasItems = seed % 3 == 1;

    Random random(seed);
    RespelledLog log{"line,order_id,time,card,shop,member,amount,status\n",
                     oneOf(statuses, seed)[1]};
    int line = 0;
    for (int order = 0; order < 700; ++order) {
        const std::uint64_t card = 10 + random.below(25);
        const bool fraud = (card + order / 100) % 9 == 0 && random.below(4) > 0;
        const long cents = std::lround(100 * std::exp(5 + (fraud ? 1 : 0) + random.normal())) *
                           (order % 41 == 0 ? -1 : 1);
        const auto time =
            static_cast<std::time_t>(86400L * firstLogDay + 7260L * order + 60 * random.below(100));
        std::vector<std::string> cells{
            "",
            fmt::format("A{}", 1000 + order),
            fmt::format(fmt::runtime("{:" + std::string(oneOf(timePatterns, seed)) + "}"),
                        fmt::gmtime(time)),
            fmt::format("{}{}{}", oneOf(cards, seed)[0], card, oneOf(cards, seed)[1]),
            "",
            oneOf(members, seed).at(random.below(fraud ? 2 : 6) > 0 ? 1 : 0),
            order % 97 == 50 ? oneOf(std::array{"", "NA", "-"}, order) : spelledAmount(seed, cents),
            oneOf(statuses, seed).at(fraud ? 1 : 0)};
        for (std::uint64_t items = hasItems ? 1 + random.below(3) : 1; items > 0; --items) {
            cells[0] = std::to_string(100'000 + line++);
            cells[4] = oneOf(shops, random.below(shops.size()));
            cells[4] += oneOf(padding, random.below(padding.size()));
            for (const std::string& cell : cells) {
                appendQuoted(log.csv, cell, ',');
                log.csv += &cell == &cells.back() ? '\n' : ',';
            }
        }
    }
    return log;
}

} // namespace fraudlens::test

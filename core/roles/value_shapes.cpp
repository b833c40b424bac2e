#include "core/roles/value_shapes.h"

#include "core/base/format.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace fraudlens::guessing {
namespace {

/// Of an even sample of the values.
template <class Test>
double shareOfLevels(const Column& column, const Test& passes) {
    constexpr std::size_t sampled = 500;
    double tried = 0;
    double passed = 0;
    for (std::size_t level = 0; level < column.levels.size();
         level += column.levels.size() / sampled + 1) {
        ++tried;
        passed += passes(column.levels[level]) ? 1 : 0;
    }
    return tried > 0 ? passed / tried : 0;
}

struct CountedNumber {
    double value = 0;
    double rows = 0;
};

/// Ascending.
std::vector<CountedNumber> countedNumbers(const Column& column, const std::stop_token& stop) {
    const std::vector<DistinctValue> values = distinctValues(column, missingCode, stop);
    std::vector<CountedNumber> counted(values.size());
    std::ranges::transform(values, counted.begin(), [&](const DistinctValue& value) {
        return CountedNumber{column.numbers[value.firstRow], static_cast<double>(value.count)};
    });
    std::ranges::sort(counted, {}, &CountedNumber::value);
    return counted;
}

} // namespace

bool holdsAddresses(const Column& column) {
    return shareOfLevels(column, [](const std::string& level) {
               return level.find('@') != std::string::npos && level.find(' ') == std::string::npos;
           }) > 0.5;
}

bool holdsPhrases(const Column& column) {
    return shareOfLevels(column, [](const std::string& level) {
               return level.find(' ') != std::string::npos;
           }) > 0.25;
}

bool holdsMessages(const Column& column) {
    constexpr int fewestSpaces = 5;
    return shareOfLevels(column, [](const std::string& level) {
               return std::ranges::count(level, ' ') >= fewestSpaces;
           }) > 0.5;
}

bool holdsCounts(const ColumnProfile& profile, const std::stop_token& stop) {
    constexpr std::size_t mostValues = 100;
    constexpr double largest = 1000;
    if (!profile.whole || profile.column->isCoded() ||
        distinctValues(*profile.column, mostValues, stop).size() > mostValues) {
        return false;
    }
    const std::vector<CountedNumber> counted = countedNumbers(*profile.column, stop);
    if (counted.empty() || counted.front().value < 0 || counted.front().value > 1 ||
        counted.back().value >= largest) {
        return false;
    }
    // The first value is left aside, as it may stand in for nobody.
    std::array<double, 2> halves{};
    for (std::size_t place = 1; place < counted.size(); ++place) {
        halves[2 * place > counted.size() ? 1 : 0] += counted[place].rows;
    }
    return halves[0] > 5 * halves[1];
}

bool holdsSerialNumbers(const ColumnProfile& profile, const std::stop_token& stop) {
    constexpr std::size_t fewestIndividuals = 100;
    if (!profile.whole || profile.column->isCoded() || profile.distinct <= ColumnProfile::many) {
        return false;
    }
    const std::vector<CountedNumber> counted = countedNumbers(*profile.column, stop);
    const auto values = static_cast<double>(counted.size());
    const double least = counted.front().value;
    const double most = counted.back().value;
    // They are handed out in turn, or else are all of one length.
    if (counted.size() < fewestIndividuals || least < 0 ||
        (most - least > 10 * values && most > 10 * least)) {
        return false;
    }
    std::array<double, 10> byLastDigit{};
    double unlike = 0;
    for (std::size_t place = 1; place < counted.size(); ++place) {
        const double own = counted[place].rows;
        const double before = counted[place - 1].rows;
        byLastDigit.at(static_cast<std::size_t>(std::fmod(counted[place].value, 10))) +=
            own / static_cast<double>(profile.filled);
        // Three standard errors, which chance passes once in 370.
        unlike += (own - before) * (own - before) > 9 * (own + before) ? 1 : 0;
    }
    return unlike > values / 20 && std::ranges::max(byLastDigit) < 0.2;
}

bool nameSameParties(const Column& one, const Column& other, const std::stop_token& stop) {
    std::array<std::vector<std::uint32_t>, 2> codes;
    const std::vector<DistinctValue> own = distinctValues(one, missingCode, stop, &codes.front());
    const std::vector<DistinctValue> theirs =
        distinctValues(other, missingCode, stop, &codes.back());
    const auto keyOf = [](const Column& column, const DistinctValue& value) {
        return categoryKey(wholeNumberText(column.text(value.firstRow)));
    };
    std::unordered_map<std::string, std::uint32_t> placeOf;
    for (std::uint32_t place = 0; place < theirs.size(); ++place) {
        placeOf.emplace(keyOf(other, theirs[place]), place);
    }
    std::vector<std::uint32_t> match(own.size(), missingCode);
    double shared = 0;
    double metByChance = 0;
    double largest = 0;
    for (std::size_t place = 0; place < own.size(); ++place) {
        if (const auto found = placeOf.find(keyOf(one, own[place])); found != placeOf.end()) {
            match[place] = found->second;
            ++shared;
            metByChance += static_cast<double>(own[place].count) * theirs[found->second].count /
                           static_cast<double>(codes[0].size());
            largest = std::max(
                largest,
                parseExact(found->first).value_or(std::numeric_limits<double>::infinity()));
        }
    }
    double met = 0;
    for (std::size_t row = 0; row < codes[0].size(); ++row) {
        met += codes[0][row] != missingCode && codes[1][row] != missingCode &&
                       match[codes[0][row]] == codes[1][row]
                   ? 1
                   : 0;
    }
    // Two that mostly agree, such as a billing and a shipping address, are no two sides.
    if (4 * shared < static_cast<double>(std::min(own.size(), theirs.size())) ||
        4 * met > static_cast<double>(codes[0].size())) {
        return false;
    }
    // Any two columns that count from 1 share values. Parties, though, do not deal with themselves.
    return largest > 100 * shared || (metByChance >= 5 && 10 * met <= metByChance);
}

} // namespace fraudlens::guessing

#include "core/io/delimited/tally.h"

#include "core/base/error.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace fraudlens::reading {
namespace {

/// Up to this many different words are stand-ins for a missing value, however often they occur.
constexpr std::size_t mostStandIns = 5;

std::size_t fewOf(std::size_t cells) {
    return std::max<std::size_t>(3, cells / 20);
}

bool hasManyValues(std::span<const double> numbers) {
    constexpr std::size_t many = 20;
    std::set<double> seen;
    return std::ranges::any_of(numbers, [&](double value) {
        return !std::isnan(value) && seen.insert(value).second && seen.size() > many;
    });
}

bool isLetterAndDigits(std::string_view word) {
    return word.size() > 1 && word.front() >= 'A' && word.front() <= 'Z' && isDigit(word[1]) &&
           word.find_first_not_of("0123456789.", 1) == std::string_view::npos;
}

void noteWord(std::vector<std::string>& words, std::string_view word) {
    if (words.size() <= mostStandIns && std::ranges::find(words, word) == words.end()) {
        words.emplace_back(word);
    }
}

} // namespace

void CellTally::add(const Readings& readings, std::string_view cell, std::size_t line,
                    std::size_t times) {
    digitStrings += isDigitString(cell) ? times : 0;
    addresses += std::isnan(readings.first) && isIpAddress(cell) ? times : 0;
    if (readings.first == readings.second) {
        alike += times;
    } else if (!readings.any()) {
        words += times;
        codes += isLetterAndDigits(cell) ? times : 0;
        noteWord(someWords, cell);
    } else if (std::isnan(readings.second)) {
        onlyFirst += times;
    } else if (std::isnan(readings.first)) {
        onlySecond += times;
    } else {
        if (ambiguous == 0) {
            firstAmbiguous = {line, std::string(cell)};
        }
        ambiguous += times;
    }
}

void CellTally::add(const CellTally& later, std::size_t firstLine) {
    if (ambiguous == 0 && later.ambiguous > 0) {
        firstAmbiguous = {firstLine + later.firstAmbiguous.line, later.firstAmbiguous.text};
    }
    alike += later.alike;
    onlyFirst += later.onlyFirst;
    onlySecond += later.onlySecond;
    ambiguous += later.ambiguous;
    words += later.words;
    codes += later.codes;
    digitStrings += later.digitStrings;
    addresses += later.addresses;
    for (const std::string& word : later.someWords) {
        noteWord(someWords, word);
    }
}

bool CellTally::fits(std::span<const double> numbers) const {
    const auto hasFraction = [](double value) { return value > std::floor(value); };
    if (digitStrings > 0 && std::ranges::none_of(numbers, hasFraction)) {
        return false;
    }
    if (codes > fewOf(0) || (addresses > 0 && 10 * addresses >= 9 * (values() + words))) {
        return false;
    }
    const std::size_t strays = words + std::min(onlyFirst, onlySecond);
    if (strays == 0 || (strays < values() && strays <= fewOf(values() + strays))) {
        return true;
    }
    return someWords.size() <= mostStandIns && hasManyValues(numbers);
}

CellsVerdict judgeCells(std::span<const std::string> cells, std::span<const std::uint32_t> counts,
                        std::stop_token stop) {
    const std::size_t total =
        counts.empty() ? cells.size() : std::reduce(counts.begin(), counts.end(), std::size_t{0});
    CellsVerdict category;
    for (const ColumnKind kind : {ColumnKind::Number, ColumnKind::DateTime}) {
        const bool number = kind == ColumnKind::Number;
        CellTally tally;
        std::vector<double> numbers;
        bool hopeless = false;
        for (std::size_t index = 0; index < cells.size() && !hopeless; ++index) {
            throwIfStopped(stop);
            const std::string& cell = cells[index];
            const Readings readings = number ? readNumber(cell) : readDateTime(cell);
            if (readings.any() || !isMissingValue(cell)) {
                tally.add(readings, cell, 0, counts.empty() ? 1 : counts[index]);
                numbers.push_back(std::isnan(readings.first) ? readings.second : readings.first);
            }
            hopeless = tally.digitStrings > fewOf(total) ||
                       (tally.someWords.size() > mostStandIns && tally.words > fewOf(total));
        }
        if (!hopeless && tally.fits(numbers)) {
            return {kind, tally};
        }
        if (number) {
            category.mostlyNumbers =
                tally.digitStrings + tally.addresses == 0 && tally.values() > tally.words;
        }
    }
    return category;
}

} // namespace fraudlens::reading

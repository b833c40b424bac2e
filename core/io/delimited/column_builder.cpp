#include "core/io/delimited/column_builder.h"

#include "core/io/delimited/encoding.h"
#include "core/table/words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace fraudlens::reading {
namespace {

std::vector<std::string> ownTruthWords(const Column& column) {
    const auto allAre = [&](std::string_view list) {
        return std::ranges::all_of(column.levels, [&](auto& word) { return isOneOf(word, list); });
    };
    // Initials of both pairs together are more likely codes.
    if (!allAre("yes no y n true false") && !allAre("true false t f")) {
        return {};
    }
    const std::vector<std::uint32_t> counts = levelCounts(column);
    std::vector<std::string> words(2);
    std::array<std::uint32_t, 2> most{};
    for (std::size_t level = 0; level < counts.size(); ++level) {
        const std::size_t side = *truthOf(column.levels[level]) ? 1 : 0;
        if (counts[level] > most[side]) {
            most[side] = counts[level];
            words[side] = column.levels[level];
        }
    }
    return most[0] > 0 && most[1] > 0 ? words : std::vector<std::string>();
}

/// Gives each level the spelling that `spell(level)` returns, joining those that then agree.
template <class Spell>
void respell(Column& column, const Spell& spell) {
    std::vector<std::string> levels;
    std::vector<std::uint32_t> recoded(column.levels.size());
    LevelIndex index;
    for (std::size_t level = 0; level < recoded.size(); ++level) {
        recoded[level] = index.codeOf(spell(column.levels[level]), levels);
    }
    for (std::uint32_t& code : column.codes) {
        code = code == missingCode ? code : recoded[code];
    }
    column.levels = std::move(levels);
}

void respellTruths(Column& column) {
    respell(column, [&](const std::string& level) {
        const std::optional<bool> truth =
            isOneOf(wholeNumberText(level), "0 1") ? wholeNumberText(level) == "1" : truthOf(level);
        return truth ? column.truthWords[*truth ? 1 : 0] : level;
    });
}

/// "male" and "MALE" become whichever is commoner.
void joinSpellings(Column& column) {
    const std::vector<std::uint32_t> counts = levelCounts(column);
    std::unordered_map<std::string, std::size_t> commonest;
    for (std::size_t level = 0; level < counts.size(); ++level) {
        std::size_t& best =
            commonest.try_emplace(categoryKey(column.levels[level]), level).first->second;
        best = counts[level] > counts[best] ? level : best;
    }
    if (commonest.size() < counts.size()) {
        respell(column, [&](const std::string& level) {
            return column.levels[commonest.at(categoryKey(level))];
        });
    }
}

void lowerAddresses(Column& column) {
    const auto isAddress = [](const std::string& level) {
        return level.find('@') != std::string::npos;
    };
    const auto hasCapitals = [&](const std::string& level) {
        return isAddress(level) && lowerCase(level) != level;
    };
    if (std::ranges::any_of(column.levels, hasCapitals)) {
        respell(column, [&](const std::string& level) {
            return isAddress(level) ? lowerCase(level) : level;
        });
    }
}

void noteDateParts(Column& column) {
    constexpr double day = 86400;
    column.hasDate =
        std::ranges::any_of(column.numbers, [](double time) { return time < 0 || time >= day; });
    column.hasClock = !column.hasDate;
    for (Row row = 0; row < column.numbers.size() && !column.hasClock; ++row) {
        column.hasClock = column.localTime(row) > day * std::floor(column.localTime(row) / day);
    }
}

} // namespace

std::vector<std::uint32_t> levelCounts(const Column& column) {
    std::vector<std::uint32_t> counts(column.levels.size());
    for (const std::uint32_t code : column.codes) {
        if (code != missingCode) {
            ++counts[code];
        }
    }
    return counts;
}

void ColumnBuilder::reserve(const ColumnPlan& plan, std::size_t rows) {
    if (plan.isCoded()) {
        column_.codes.reserve(rows);
    } else {
        numbers_.reserve(rows);
    }
}

void ColumnBuilder::add(const Piece& piece, std::size_t firstLine) {
    constexpr std::size_t bytesPerLevel = 96;
    if (!piece.marks.empty()) {
        column_.marks.resize(numbers_.size());
        column_.marks.insert(column_.marks.end(), piece.marks.begin(), piece.marks.end());
    }
    numbers_.insert(numbers_.end(), piece.numbers.begin(), piece.numbers.end());
    column_.missing += piece.missing;
    column_.strayCount += piece.strayCount;
    for (const StrayCell& stray : piece.strays) {
        if (column_.strays.size() < straysKept) {
            column_.strays.push_back({firstLine + stray.line, stray.text});
        }
    }

    std::vector<std::uint32_t> recoded;
    recoded.reserve(piece.levels.size());
    for (const std::string_view level : piece.levels) {
        const std::size_t known = column_.levels.size();
        if (isMissingWord(level)) {
            recoded.push_back(missingCode);
        } else if (isAscii(level)) {
            recoded.push_back(index_.codeOf(level, column_.levels));
        } else {
            recoded.push_back(index_.codeOf(composed(level), column_.levels));
        }
        levelBytes_ += column_.levels.size() > known ? bytesPerLevel + level.size() : 0;
    }
    for (const std::uint32_t code : piece.codes) {
        column_.codes.push_back(recoded[code]);
        column_.missing += recoded[code] == missingCode ? 1 : 0;
    }
}

Column ColumnBuilder::finish(const ColumnPlan& plan, const ColumnSpec& spec) && {
    column_.name = spec.name;
    column_.kind = plan.kind;
    column_.secondReading = plan.second;
    column_.numbers = std::move(numbers_);
    index_ = {};
    if (!column_.marks.empty()) {
        column_.marks.resize(column_.numbers.size());
    }
    if (plan.kind == ColumnKind::DateTime) {
        noteDateParts(column_);
    } else if (plan.isCoded()) {
        if (spec.numericCodes) {
            column_.numericCodes = true;
            respell(column_,
                    [](const std::string& level) { return std::string(wholeNumberText(level)); });
        }
        column_.foldsAddresses = spec.foldsAddresses;
        if (spec.foldsAddresses) {
            lowerAddresses(column_);
        }
        if (spec.truthWords.size() == 2) {
            column_.truthWords = spec.truthWords;
        } else if (!plan.stated) {
            column_.truthWords = ownTruthWords(column_);
        }
        if (!column_.truthWords.empty()) {
            respellTruths(column_);
        }
        if (!plan.stated && seldomRepeats(column_)) {
            column_.kind = ColumnKind::Text;
        }
        if (column_.kind == ColumnKind::Category) {
            joinSpellings(column_);
        }
    }
    return std::move(column_);
}

} // namespace fraudlens::reading

#include "core/io/delimited/plans.h"

#include "core/base/format.h"
#include "core/table/name_words.h"
#include "core/table/words.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens::reading {
namespace {

/// Whether the options name the second of a kind's two conventions, if they name one.
std::optional<bool> namedConvention(const ReadOptions& options, ColumnKind kind) {
    if (kind == ColumnKind::Number) {
        return options.decimal ? std::optional(options.decimal == DecimalMark::Comma)
                               : std::nullopt;
    }
    return options.dateOrder ? std::optional(options.dateOrder == DateOrder::MonthFirst)
                             : std::nullopt;
}

ReadOptions withConvention(ReadOptions options, ColumnKind kind, bool second) {
    if (kind == ColumnKind::Number) {
        options.decimal = second ? DecimalMark::Comma : DecimalMark::Point;
    } else {
        options.dateOrder = second ? DateOrder::MonthFirst : DateOrder::DayFirst;
    }
    return options;
}

[[noreturn]] void ask(const ReadJob& job, std::size_t column, ColumnKind kind,
                      const StrayCell& cell) {
    const bool number = kind == ColumnKind::Number;
    const Readings readings = number ? readNumber(cell.text) : readDateTime(cell.text);
    const auto spell = [&](double value) {
        return number ? numberText(value) : dateTimeText(value).substr(0, 10);
    };
    const std::string first = spell(readings.first);
    const std::string second = spell(readings.second);
    const std::string& name = job.layout.names[column];
    const auto choice = [&](bool isSecond, std::string_view title) {
        return Ambiguity::Answer{
            fmt::format("{}: {} is {}", title, cell.text, isSecond ? second : first),
            withConvention(job.options, kind, isSecond)};
    };
    throw AmbiguousFile(
        fmt::format("{}, line {}: \"{}\" in {} is ambiguous: it is {} with {}, or {} with {}. "
                    "Give one of these options.",
                    job.source.name(), cell.line, cell.text, name, first,
                    number ? "--decimal point" : "--date-order day-first", second,
                    number ? "--decimal comma" : "--date-order month-first"),
        {.question = fmt::format("{} holds \"{}\". {}", name, cell.text,
                                 number ? "Which mark starts the decimals in this file?"
                                        : "Does the day or the month come first in this file?"),
         .choices = {choice(false, number ? "Decimal point" : "Day first"),
                     choice(true, number ? "Decimal comma" : "Month first")},
         .dateColumn = number ? "" : name,
         .preview = job.layout.preview});
}

std::optional<bool> leaning(std::size_t first, std::size_t second) {
    return first == second ? std::nullopt : std::optional(second > first);
}

/// How many columns lean to each convention.
struct Votes {
    std::size_t first = 0;
    std::size_t second = 0;

    [[nodiscard]] std::optional<bool> unanimous() const {
        return first > 0 && second > 0 ? std::nullopt : leaning(first, second);
    }
};

std::optional<bool> conventionOf(const ReadJob& job, ColumnKind kind, const CellTally& tally,
                                 const Votes& votes) {
    const std::optional<bool> stated = namedConvention(job.options, kind);
    const std::optional<bool> own = leaning(tally.onlyFirst, tally.onlySecond);
    if (stated) {
        // A column that can only be read the other way is not lost to the option.
        const bool onlyOtherWay =
            own && tally.ambiguous == 0 && (*stated ? tally.onlySecond : tally.onlyFirst) == 0;
        return onlyOtherWay ? own : stated;
    }
    if (tally.ambiguous == 0) {
        return own.value_or(votes.unanimous().value_or(false));
    }
    const bool hasPoint =
        kind == ColumnKind::Number && tally.firstAmbiguous.text.find(',') == std::string::npos;
    if (hasPoint && job.source.fromTypedCells && tally.onlySecond == 0) {
        return false;
    }
    if (votes.unanimous()) {
        return votes.unanimous();
    }
    // Against other columns, one mistyped cell must not decide for a thousand.
    if (own && 20 * std::max(tally.onlyFirst, tally.onlySecond) >= tally.ambiguous) {
        return own;
    }
    if (const std::optional<bool> usual = namedConvention(job.usual, kind)) {
        return usual;
    }
    // 1.234 is a thousand only where decimal commas are at home: among semicolons.
    if (hasPoint && job.layout.separator != ';' && votes.second == 0) {
        return false;
    }
    return std::nullopt;
}

/// 20240131 is a number too, so it takes the column's name to make it a date.
bool holdsCompactDates(std::string_view name, std::span<const std::string> cells) {
    return NameWords(name).has(hint::mayBeCompactDate) &&
           !std::ranges::all_of(cells, isMissingValue) &&
           std::ranges::all_of(cells, [](const std::string& cell) {
               return isMissingValue(cell) || readDateTime(cell).any();
           });
}

/// Days with a clock have long fractions that are whole seconds. Seconds since midnight do not.
bool fractionsAreClocks(std::span<const std::string> cells) {
    constexpr std::size_t fewestLong = 5;
    const auto isWhole = [](double value, double within) {
        return std::abs(value - std::round(value)) < within;
    };
    std::size_t lengthy = 0;
    for (const std::string& cell : cells) {
        const double days = parseExact(cell).value_or(0);
        if (!isWhole(days * secondsPerDay, 0.05)) {
            return false;
        }
        lengthy += isWhole(days * 1000, 1e-6) ? 0 : 1;
    }
    return lengthy >= fewestLong;
}

/// A spreadsheet's count of days, from 1982 to 2064, which lost its format on the way to text.
bool holdsSerialDates(std::string_view name, std::span<const std::string> cells) {
    const NameWords words(name);
    return (words.has(hint::mayBeSerialDate) ||
            (words.has(hint::mayBeUnixTime) && fractionsAreClocks(cells))) &&
           !std::ranges::all_of(cells, isMissingValue) &&
           std::ranges::all_of(cells, [](const std::string& cell) {
               return isMissingValue(cell) ||
                      std::abs(parseExact(cell).value_or(0) - 45'000) < 15'000;
           });
}

} // namespace

std::size_t placeOf(const ReadJob& job, std::string_view name) {
    const std::optional<std::size_t> place = findName(job.layout.names, name);
    if (!place) {
        job.source.fail(noSuchColumn(job.layout.names, name));
    }
    return *place;
}

std::vector<ColumnPlan> guessPlans(const ReadJob& job, std::span<const ColumnSpec> wanted) {
    std::vector<ColumnPlan> plans;
    std::vector<CellTally> tallies;
    for (const std::vector<std::string>& cells : job.layout.sample) {
        CellsVerdict verdict = judgeCells(cells);
        const std::string& name = job.layout.names[plans.size()];
        const bool serial = verdict.kind == ColumnKind::Number && holdsSerialDates(name, cells);
        if (serial || (verdict.kind == ColumnKind::Number && holdsCompactDates(name, cells))) {
            verdict = {.kind = ColumnKind::DateTime};
        }
        plans.push_back({.kind = verdict.kind, .numbersAreDates = serial});
        tallies.push_back(std::move(verdict.tally));
    }
    std::vector<std::string> absent;
    for (const ColumnSpec& spec : wanted) {
        if (!findName(job.layout.names, spec.name)) {
            absent.push_back(spec.name);
        }
    }
    if (!absent.empty()) {
        throw MissingColumns(fmt::format("{}: {}", job.source.name(),
                                         absent.size() == 1
                                             ? noSuchColumn(job.layout.names, absent.front())
                                             : "the model needs the columns " + formatList(absent) +
                                                   ", which the file lacks."),
                             absent.front());
    }
    const auto state = [&](const std::string& name, ColumnKind kind) {
        const std::size_t place = placeOf(job, name);
        if (plans[place].kind != kind) {
            tallies[place] = {};
        }
        plans[place] = {.kind = kind, .stated = true};
    };
    for (const auto& [name, kind] : job.options.kinds) {
        state(name, kind);
    }
    for (const ColumnSpec& column : wanted) {
        state(column.name, column.kind);
    }
    settleConventions(job, plans, tallies, WhenOpen::Guess);
    return plans;
}

ReadOptions settleConventions(const ReadJob& job, std::span<ColumnPlan> plans,
                              std::span<const CellTally> tallies, WhenOpen whenOpen) {
    ReadOptions settled = job.options;
    for (const ColumnKind kind : {ColumnKind::Number, ColumnKind::DateTime}) {
        Votes votes;
        for (std::size_t column = 0; column < plans.size(); ++column) {
            const auto own = leaning(tallies[column].onlyFirst, tallies[column].onlySecond);
            if (plans[column].kind == kind && own) {
                ++(*own ? votes.second : votes.first);
            }
        }
        std::optional<bool> ofFile = leaning(votes.first, votes.second);
        for (std::size_t column = 0; column < plans.size(); ++column) {
            if (plans[column].kind != kind) {
                continue;
            }
            const std::optional<bool> second = conventionOf(job, kind, tallies[column], votes);
            if (!second && whenOpen == WhenOpen::Ask && !plans[column].skipped) {
                ask(job, column, kind, tallies[column].firstAmbiguous);
            }
            plans[column].second = second.value_or(false);
            ofFile = tallies[column].ambiguous > 0 ? second : ofFile;
        }
        if (ofFile && !namedConvention(settled, kind)) {
            settled = withConvention(std::move(settled), kind, *ofFile);
        }
    }
    return settled;
}

} // namespace fraudlens::reading

#include "core/roles/concerns.h"

#include "core/roles/picks.h"
#include "core/table/distinct.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {
namespace {

bool isPersonalName(const NameWords& name) {
    return name.is(hint::personName) ||
           (name.size() == 2 && name.has(Owner::Person) && name.endsWith(hint::name)) ||
           name.has(hint::personalDetail) || name.endsWith(hint::contact);
}

bool mostlyDistinct(const ColumnProfile& profile, const std::stop_token& stop) {
    if (profile.filled > 100 && profile.distinct <= ColumnProfile::many) {
        return false;
    }
    const std::size_t enough = profile.filled - profile.filled / 10;
    return distinctValues(*profile.column, enough, stop).size() >= enough;
}

/// As 0.3 and 0.1 + 0.2 do.
bool differsByRounding(const ColumnProfile& profile) {
    if (!profile.is(ColumnKind::Number) || profile.whole ||
        profile.distinct > ColumnProfile::many) {
        return false;
    }
    const auto [least, most] = std::ranges::minmax(profile.column->numbers);
    return most - least <= 16 * std::numeric_limits<double>::epsilon() * std::abs(most);
}

/// Row numbers: in order, with or without gaps; restarting; or shuffled.
bool countsRows(const ColumnProfile& profile, bool mayRestart, const std::stop_token& stop) {
    constexpr std::size_t fewestRows = 20;
    const NumberArray& values = profile.column->numbers;
    const std::size_t rows = values.size();
    if (rows < fewestRows || profile.filled + rows / 100 < rows ||
        profile.distinct < std::min(rows / 2, ColumnProfile::many + 1)) {
        return false;
    }
    std::size_t rises = 0;
    std::size_t steps = 0;
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    double previous = least;
    forEachRow(rows, stop, [&](Row row) {
        const double value = values[row];
        rises += value > previous ? 1 : 0;
        steps += value == previous + 1 ? 1 : 0;
        least = value < least ? value : least;
        most = value > most ? value : most;
        previous = value;
    });
    const auto count = static_cast<double>(rows);
    const bool dense = most - least < 1.1 * count && most - least > 0.8 * count;
    return rises + 1 == profile.filled || (mayRestart && 10 * steps >= 8 * rows) ||
           (dense && mostlyDistinct(profile, stop));
}

} // namespace

Objection asConstant(const ColumnProfile& profile) {
    if (profile.filled == 0) {
        return {Concern::Constant, "It is empty."};
    }
    // One value among gaps is a flag.
    if (profile.distinct == 1 && profile.column->missing == 0) {
        return {Concern::Constant,
                fmt::format("Every row holds {}.", shortened(profile.column->text(0)))};
    }
    if (profile.column->missing == 0 && differsByRounding(profile)) {
        return {Concern::Constant, "Its values differ only by rounding.", true};
    }
    return {};
}

Objection asScore(const ColumnProfile& profile, bool compared) {
    const NameWords& name = profile.name;
    const bool unmistakable = name.has(hint::prediction, hint::modelOutput) ||
                              (name.has(hint::score) && name.has(hint::scoreMaker));
    if (!compared && !(unmistakable && profile.is(ColumnKind::Number))) {
        return {};
    }
    const bool named = name.endsWith(hint::risk) ||
                       name.has(hint::score, hint::prediction, hint::modelOutput, hint::maybeScore);
    const bool likeProbability =
        profile.is(ColumnKind::Number) && profile.distinct > 2 && !name.has(hint::share) &&
        std::ranges::none_of(profile.column->numbers, [](double x) { return x < 0 || x > 1; });
    if (!named && !likeProbability) {
        return {};
    }
    return {Concern::Score, "It looks like another tool's score, which may have seen the labels.",
            !compared};
}

Objection asIdentifier(const ColumnProfile& profile, bool first, bool hasEventDate,
                       const std::stop_token& stop) {
    const NameWords& name = profile.name;
    if (profile.is(ColumnKind::Text)) {
        return {Concern::Identifier, "Its values seldom repeat, as with ids, names and free text.",
                false, !isPersonalName(name) && mostlyDistinct(profile, stop)};
    }
    if (profile.is(ColumnKind::DateTime)) {
        return isBirthName(name) && !hasEventDate
                   ? Objection{Concern::Identifier, "A date of birth singles out a person."}
                   : Objection{};
    }
    if (isPersonalName(name) && profile.distinct > 20 &&
        (profile.column->isCoded() || name.has(hint::personalNumber))) {
        return {Concern::Identifier, "It holds names or addresses, which single out a person."};
    }
    if (!profile.whole && !profile.column->isCoded()) {
        return {};
    }
    const bool idName = isIdName(name);
    const bool serialName =
        name.endsWith(hint::numbering, hint::key, hint::reference, hint::postcode) ||
        name.is(hint::rowNumber) || (name.has(hint::id) && name.size() == 2);
    if ((idName || serialName) && profile.distinct > 2 && mostlyDistinct(profile, stop)) {
        return {Concern::Identifier, "It is named like an id, and its values seldom repeat.", false,
                !name.endsWith(hint::postcode)};
    }
    if (idName && profile.whole && profile.distinct > ColumnProfile::many) {
        return {Concern::Identifier,
                "It is named like an id, and the size of an id means nothing."};
    }
    if (profile.whole && !isTimeName(name) && countsRows(profile, first || serialName, stop)) {
        return {Concern::Identifier, "It numbers the rows.", !profile.column->unnamed, true};
    }
    return {};
}

TimeCopyTest::TimeCopyTest(const Column* time) : time_(time) {
    constexpr std::size_t sampled = 2000;
    if (time == nullptr) {
        return;
    }
    const std::span<const double> times = time->numbers.doubles();
    for (std::size_t row = 0; row < times.size(); row += times.size() / sampled + 1) {
        if (!std::isnan(times[row])) {
            rowsByTime_.push_back(static_cast<Row>(row));
        }
    }
    const auto timeOf = [&](Row row) { return times[row]; };
    std::ranges::sort(rowsByTime_, {}, [&](Row row) { return std::pair(times[row], row); });
    rowsByTime_.erase(std::ranges::unique(rowsByTime_, {}, timeOf).begin(), rowsByTime_.end());
}

bool TimeCopyTest::keepsItsDistance(const Column& dates) const {
    if (time_->kind != ColumnKind::DateTime || !dates.hasDate || rowsByTime_.size() < 2) {
        return false;
    }
    // The same moment in another zone, or the event's day without its clock.
    const auto distance = [&](Row row) { return time_->numbers[row] - dates.numbers[row]; };
    return std::ranges::all_of(
               rowsByTime_, [&](Row row) { return distance(row) == distance(rowsByTime_[0]); }) ||
           std::ranges::all_of(rowsByTime_, [&](Row row) {
               return dates.localTime(row) ==
                      secondsPerDay * std::floor(time_->localTime(row) / secondsPerDay);
           });
}

bool TimeCopyTest::risesWithTime(const ColumnProfile& profile) const {
    const bool named = profile.name.has(hint::risingWithTime);
    if (rowsByTime_.size() < (named ? 8 : 30) || !(named || profile.whole)) {
        return false;
    }
    std::size_t rises = 0;
    double previous = std::numeric_limits<double>::quiet_NaN();
    for (const Row row : rowsByTime_) {
        const double value = profile.column->numbers[row];
        if (value < previous) {
            return false;
        }
        rises += value > previous ? 1 : 0;
        previous = std::isnan(value) ? previous : value;
    }
    return rises >= (named ? 1 : 4);
}

Objection TimeCopyTest::operator()(const ColumnProfile& profile) const {
    if (time_ == nullptr || profile.column->isCoded()) {
        return {};
    }
    const bool unixTime = isTimeName(profile.name) && profile.name.has(hint::unixTime);
    if (profile.is(ColumnKind::DateTime) ? !keepsItsDistance(*profile.column)
                                         : !unixTime && !risesWithTime(profile)) {
        return {};
    }
    return {
        Concern::RawTime,
        fmt::format("It restates {}, and tomorrow's values will lie outside today's.", time_->name),
        true};
}

} // namespace fraudlens::guessing

#include "core/table/table.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <cmath>

namespace fraudlens {
namespace {

std::vector<std::string> namesOf(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        names.push_back(column.name);
    }
    return names;
}

std::string clockText(double seconds) {
    const auto whole = static_cast<int>(seconds - 86400 * std::floor(seconds / 86400));
    return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

std::string numberText(double value) {
    if (std::isnan(value)) {
        return {};
    }
    const bool whole = std::abs(value) < 1e18 && value == std::floor(value);
    return whole ? fmt::to_string(static_cast<std::int64_t>(value)) : formatExact(value);
}

std::string dateTimeText(double seconds) {
    return std::isnan(seconds) ? std::string() : formatDate(seconds) + " " + clockText(seconds);
}

bool Column::isMissing(Row row) const {
    return isCoded() ? codes[row] == missingCode : std::isnan(numbers[row]);
}

std::string Column::text(Row row) const {
    if (isMissing(row)) {
        return {};
    }
    if (isCoded()) {
        return levels[codes[row]];
    }
    const double value = numbers[row];
    if (kind == ColumnKind::Number) {
        return numberText(value);
    }
    if (!hasDate) {
        return clockText(value);
    }
    return hasClock ? dateTimeText(value) : formatDate(value);
}

std::optional<std::size_t> Table::find(std::string_view column) const {
    for (std::size_t place = 0; place < columns.size(); ++place) {
        if (columns[place].name == column) {
            return place;
        }
    }
    return findName(namesOf(*this), column);
}

std::size_t Table::require(std::string_view column) const {
    const std::optional<std::size_t> place = find(column);
    if (!place) {
        throw InputError(fmt::format("{}: {}", name, noSuchColumn(namesOf(*this), column)));
    }
    return *place;
}

} // namespace fraudlens

#include "core/roles/column_profile.h"

#include "core/base/parallel.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <cmath>

namespace fraudlens::guessing {

std::vector<ColumnProfile> profileColumns(const Table& table, const std::stop_token& stop) {
    std::vector<ColumnProfile> profiles(table.columns.size());
    parallelFor(profiles.size(), [&](std::size_t place) {
        const Column& column = table.columns[place];
        const auto isWhole = [](double value) {
            return !(std::abs(value) < 1e18) ||
                   value == static_cast<double>(static_cast<std::int64_t>(value));
        };
        profiles[place] = {
            .column = &column,
            .name = NameWords(column.unnamed ? std::string_view() : column.name),
            .filled = table.rowCount - column.missing,
            .distinct = column.isCoded() ? std::min(column.levels.size(), ColumnProfile::many + 1)
                                         : distinctValues(column, ColumnProfile::many, stop).size(),
            .whole =
                column.kind == ColumnKind::Number && std::ranges::all_of(column.numbers, isWhole)};
    });
    for (const Addition& addition : table.additions) {
        for (const Addition::AddedColumn& column : addition.columns) {
            profiles[table.require(column.name)].lookedUp = addition.kind == Addition::Kind::Lookup;
        }
    }
    return profiles;
}

} // namespace fraudlens::guessing

#include "core/features/owners.h"

#include "core/features/clumping.h"
#include "core/table/distinct.h"

#include <algorithm>

namespace fraudlens {
namespace {

std::vector<std::uint32_t> ownersIn(const Dataset& data, const Column& column,
                                    std::span<const StandIn> standIns,
                                    const std::stop_token& stop) {
    std::vector<std::uint32_t> owners;
    const std::size_t values = distinctValues(column, missingCode, stop, &owners).size();
    for (const StandIn& standIn : standIns) {
        std::ranges::replace(owners, std::uint32_t{owners[standIn.firstRow]}, missingCode);
    }
    std::vector<std::uint32_t> numbers(values, missingCode);
    std::uint32_t count = 0;
    for (std::uint32_t& owner : owners) {
        if (owner != missingCode) {
            owner = numbers[owner] = numbers[owner] == missingCode ? count++ : numbers[owner];
        }
    }
    for (Row row = 0; row < owners.size(); ++row) {
        if (owners[row] == missingCode) {
            const Row first = data.copies.firstOf[row];
            owners[row] = first == row ? count++ : owners[first];
        }
    }
    return owners;
}

bool mayOwnRows(const Column& column, const ColumnRole& part) {
    constexpr std::size_t fewestOwners = 50;
    return part.role != Role::Group && !part.rowId &&
           (column.isCoded()
                ? column.levels.size() > fewestOwners
                : column.kind == ColumnKind::Number && part.concern == Concern::Identifier);
}

} // namespace

void numberOwners(Dataset& data, const std::stop_token& stop) {
    constexpr std::size_t mostKept = 2;
    constexpr double leastClumping = 1.2;
    const ColumnList& columns = data.table->columns;
    if (data.roles.group) {
        data.groups = ownersIn(data, columns[*data.roles.group], data.roles.standIns, stop);
    }
    if (!data.timeline || !data.hasLabel()) {
        return;
    }
    std::vector<std::vector<Trial>> trials(1);
    std::vector<std::pair<double, std::vector<std::uint32_t>>> kept;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (!mayOwnRows(columns[column], data.roles.columns[column])) {
            continue;
        }
        for (const Row row : std::span(data.rows).subspan(trials[0].size())) {
            trials[0].push_back({row, data.labels[row] != 0});
        }
        std::vector<std::uint32_t> owners = ownersIn(data, columns[column], {}, stop);
        if (const double ratio = Clumping(owners).ratio(trials); ratio > leastClumping) {
            kept.emplace_back(ratio, std::move(owners));
            std::ranges::stable_sort(kept, std::greater(), [](auto& one) { return one.first; });
            kept.resize(std::min(kept.size(), mostKept));
        }
    }
    for (auto& [ratio, owners] : kept) {
        data.otherOwners.push_back(std::move(owners));
    }
}

} // namespace fraudlens

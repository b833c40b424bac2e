#include "core/explore/bin_counts.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace fraudlens {
namespace {

/// Several columns in step, so that a run of rows in one bin does not wait for its own count.
constexpr std::size_t columnsInStep = 5;

/// Rows to count, with what each adds: 1, or the number that wraps round to take one away.
struct Change {
    RowSet rows;
    BinCounts::PerBin BinCounts::* counts;
    std::uint32_t step;
};

template <std::size_t Width>
void applyChange(const Change& change, const RowBins* const* columns, BinCounts* counts) {
    std::array<const Bin*, Width> bins{};
    std::array<std::uint32_t*, Width> into{};
    for (std::size_t lane = 0; lane < Width; ++lane) {
        bins[lane] = columns[lane]->data();
        into[lane] = (counts[lane].*change.counts).data();
    }
    change.rows.forEach([bins, into, step = change.step](Row row) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < Width; ++lane) {
            into[lane][bins[lane][row]] += step;
        }
    });
}

std::size_t rowsApart(const RowSet& one, const RowSet& other) {
    return one.count() + other.count() - 2 * (one & other).count();
}

} // namespace

RowClasses::RowClasses(const LabelledRows& data)
    : labelled(data.labels.size(), data.rows), positives(data.labels.size()) {
    for (const Row row : data.rows) {
        if (data.labels[row] == 1) {
            positives.add(row);
        }
    }
}

Tally countBins(std::span<const RowBins* const> columns, const RowClasses& classes, RowSet rows,
                std::span<const Tally* const> known, const std::stop_token& stop) {
    Tally tally{RowSet(rows.tableRows()), std::vector<BinCounts>(columns.size())};
    for (const Tally* other : known) {
        if (rowsApart(other->rows, rows) < rowsApart(tally.rows, rows)) {
            tally = *other;
        }
    }
    const RowSet entering = rows & ~tally.rows;
    const RowSet leaving = tally.rows & ~rows;
    const std::array changes{Change{entering & classes.labelled, &BinCounts::rows, 1},
                             Change{leaving & classes.labelled, &BinCounts::rows, ~0U},
                             Change{entering & classes.positives, &BinCounts::positives, 1},
                             Change{leaving & classes.positives, &BinCounts::positives, ~0U}};
    const std::size_t groups = columns.size() / columnsInStep;
    parallelFor(groups + columns.size() % columnsInStep, [&](std::size_t task) {
        throwIfStopped(stop);
        for (const Change& change : changes) {
            if (task < groups) {
                const std::size_t first = task * columnsInStep;
                applyChange<columnsInStep>(change, &columns[first], &tally.counts[first]);
            } else {
                const std::size_t column = groups * columnsInStep + task - groups;
                applyChange<1>(change, &columns[column], &tally.counts[column]);
            }
        }
    });
    tally.rows = std::move(rows);
    return tally;
}

} // namespace fraudlens

#include "core/io/read_table.h"

#include "core/base/parallel.h"
#include "core/io/batch_reader.h"
#include "core/io/delimited/plans.h"
#include "core/io/delimited/total_row.h"

#include <utility>

namespace fraudlens {
namespace {

using namespace reading;

/// Reads a file as its first rows suggest, then reads again any column that the rest belies.
class TableReader {
public:
    TableReader(const ReadJob& job, std::span<const ColumnSpec> wanted)
        : job_(job), wanted_(wanted), plans_(guessPlans(job, wanted)),
          scan_(scanFile(job, plans_, Keep::Values)), mostlyNumbers_(plans_.size()) {}

    Table read() && {
        if (scan_.rows == 0) {
            job_.source.fail("the file has a header but no rows.");
        }
        // Words where values were expected are read as categories, which may then prove to be
        // values of the other kind.
        reread([&](std::size_t column, ColumnPlan& plan) { return demote(column, plan); });
        reread([&](std::size_t column, ColumnPlan& plan) { return promote(column, plan); });
        std::vector<ColumnPlan> settled = plans_;
        ReadOptions resolved = settleConventions(job_, settled, scan_.tallies, WhenOpen::Ask);
        reread([&](std::size_t column, ColumnPlan& plan) {
            const bool before = std::exchange(plan.second, settled[column].second);
            return before != plan.second && scan_.tallies[column].dependsOnConvention();
        });

        const Layout& layout = job_.layout;
        resolved.separator = layout.separator;
        resolved.header = !layout.headerCells.empty();
        resolved.encoding = layout.encoding;
        Table table{.name = job_.source.name(),
                    .path = job_.source.path(),
                    .rowCount = scan_.rows,
                    .columns = finishColumns(),
                    .stated = job_.options,
                    .resolved = std::move(resolved),
                    .fingerprint = scan_.fingerprint,
                    .titleLines = layout.titleLines};
        // A file that is scored keeps every row.
        if (wanted_.empty()) {
            dropTotalRow(table);
        }
        return table;
    }

private:
    bool demote(std::size_t column, ColumnPlan& plan) const {
        if (plan.stated || plan.isCoded() ||
            scan_.tallies[column].fits(scan_.columns[column].column().numbers)) {
            return false;
        }
        plan.kind = ColumnKind::Category;
        return true;
    }

    bool promote(std::size_t column, ColumnPlan& plan) {
        if (plan.stated || !plan.isCoded()) {
            return false;
        }
        const Column& coded = scan_.columns[column].column();
        const CellsVerdict verdict = judgeCells(coded.levels, levelCounts(coded), job_.stop);
        mostlyNumbers_[column] = verdict.mostlyNumbers ? 1 : 0;
        plan = {.kind = verdict.kind, .second = verdict.tally.onlySecond > verdict.tally.onlyFirst};
        return !plan.isCoded();
    }

    /// Reads again each column whose plan `revise` changes.
    void reread(const std::function<bool(std::size_t, ColumnPlan&)>& revise) {
        std::vector<ColumnPlan> pass(plans_.size());
        parallelFor(plans_.size(), [&](std::size_t column) {
            throwIfStopped(job_.stop);
            const bool changed = revise(column, plans_[column]);
            pass[column] = plans_[column];
            pass[column].skipped = !changed;
            if (changed) {
                scan_.columns[column] = {};
            }
        });
        if (std::ranges::all_of(pass, &ColumnPlan::skipped)) {
            return;
        }
        Scan again = scanFile(job_, pass, Keep::Values);
        if (again.fingerprint != scan_.fingerprint) {
            job_.source.fail("the file changed while it was being read.");
        }
        for (std::size_t column = 0; column < pass.size(); ++column) {
            if (!pass[column].skipped) {
                scan_.columns[column] = std::move(again.columns[column]);
                scan_.tallies[column] = std::move(again.tallies[column]);
            }
        }
    }

    std::vector<Column> finishColumns() {
        std::vector<std::span<const std::string>> truthWords(plans_.size());
        for (const ColumnSpec& spec : wanted_) {
            truthWords[placeOf(job_, spec.name)] = spec.truthWords;
        }
        std::vector<Column> columns(plans_.size());
        parallelFor(columns.size(), [&](std::size_t place) {
            throwIfStopped(job_.stop);
            columns[place] =
                std::move(scan_.columns[place])
                    .finish(plans_[place], job_.layout.names[place], truthWords[place]);
            columns[place].unnamed = job_.layout.unnamed[place];
            columns[place].mostlyNumbers = mostlyNumbers_[place] != 0;
        });
        // A separator at the end of every line makes no column.
        while (columns.size() > 1 && columns.back().unnamed && !plans_[columns.size() - 1].stated &&
               columns.back().missing == scan_.rows) {
            columns.pop_back();
        }
        return columns;
    }

    const ReadJob& job_;
    std::span<const ColumnSpec> wanted_;
    std::vector<ColumnPlan> plans_;
    Scan scan_;
    std::vector<std::uint8_t> mostlyNumbers_;
};

} // namespace

Table readTable(const std::filesystem::path& path, const ReadOptions& options,
                const Progress& progress, std::stop_token stop, const ReadLimits& limits) {
    const ByteSource source(path);
    const Layout layout = findLayout(source, options, limits, {});
    return TableReader({source, layout, options, {}, limits, progress, std::move(stop)}, {}).read();
}

Table readTableText(std::string name, std::string_view bytes, const ReadOptions& options,
                    const ReadLimits& limits) {
    const ByteSource source(std::move(name), bytes);
    const Layout layout = findLayout(source, options, limits, {});
    return TableReader({source, layout, options, {}, limits}, {}).read();
}

Table readTableLike(const std::filesystem::path& path, std::span<const ColumnSpec> wanted,
                    const ReadOptions& options, const ReadOptions& usual, std::stop_token stop) {
    const ByteSource source(path);
    const Layout layout = findLayout(source, options, {}, wanted);
    return TableReader({source, layout, options, usual, {}, {}, std::move(stop)}, wanted).read();
}

} // namespace fraudlens

#include "core/io/read_table.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/io/batch_reader.h"
#include "core/io/delimited/codes.h"
#include "core/io/delimited/plans.h"
#include "core/io/delimited/total_row.h"
#include "core/io/formats/open_text.h"

#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

using namespace reading;

/// Reads a file as its first rows suggest, then reads again any column that the rest belies.
class TableReader {
public:
    /// `layout` is that of `job`, and gains the row of sums.
    TableReader(const ReadJob& job, Layout& layout, std::span<const ColumnSpec> wanted)
        : job_(job), wanted_(wanted), plans_(guessPlans(job, wanted)),
          scan_(scanFile(job, plans_, Keep::Values)), mostlyNumbers_(plans_.size()) {
        if (isTotalRow(job, scan_.lastLine)) {
            layout.totalLine = scan_.lastLine;
            scan_ = scanFile(job, plans_, Keep::Values);
        }
    }

    Table read() && {
        if (scan_.rows == 0) {
            throw NoRows::underHeader(job_.source.name());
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

                    .resolved = std::move(resolved),
                    .fingerprint = scan_.fingerprint,
                    .titleLines = layout.titleLines};
        table.hadTotalRow = !layout.totalLine.empty();
        if (wanted_.empty()) {
            dropSideNotes(table);
        }
        return table;
    }

private:
    bool demote(std::size_t column, ColumnPlan& plan) const {
        if (plan.stated || plan.isCoded() ||
            (scan_.tallies[column].fits(scan_.columns[column].numbers()) &&
             !holdsCodes(job_.layout.names[column], scan_.tallies[column]))) {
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
        if (holdsCodes(job_.layout.names[column], verdict.tally)) {
            return false;
        }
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
        FileScan again = scanFile(job_, pass, Keep::Values);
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
        std::vector<ColumnSpec> specs(plans_.size());
        for (const ColumnSpec& spec : wanted_) {
            specs[placeOf(job_, spec.name)] = spec;
        }
        std::vector<Column> columns(plans_.size());
        parallelFor(columns.size(), [&](std::size_t place) {
            throwIfStopped(job_.stop);
            specs[place].name = job_.layout.names[place];
            columns[place] = std::move(scan_.columns[place]).finish(plans_[place], specs[place]);
            columns[place].unnamed = job_.layout.unnamed[place];
            columns[place].mostlyNumbers = mostlyNumbers_[place] != 0;
            if (!plans_[place].stated) {
                readCodesAsCategory(columns[place], job_.stop);
            }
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
    FileScan scan_;
    std::vector<std::uint8_t> mostlyNumbers_;
};

Table readText(TableText text, const ReadOptions& stated, std::span<const ColumnSpec> wanted,
               const ReadOptions& usual, const ReadLimits& limits, const Progress& progress,
               const std::stop_token& stop) {
    Layout layout = findLayout(*text.bytes, text.options, limits, wanted);
    Table table;
    while (table.columns.empty()) {
        try {
            table = TableReader({*text.bytes, layout, text.options, usual, limits, progress, stop},
                                layout, wanted)
                        .read();
        } catch (const AmbiguousFile& unclear) {
            const std::string& column = unclear.ambiguity().dateColumn;
            if (!text.hasDateType || column.empty() || !wanted.empty() ||
                !text.options.kinds.emplace(column, ColumnKind::Category).second) {
                throw;
            }
            text.notes.leftOut.push_back(
                {column, column + " holds text whose day or month could come first, so it is read "
                                  "as a category. --date-order reads it as dates."});
        }
    }
    std::vector<SourceNotes::LeftOut> own = std::exchange(table.notes, text.notes).leftOut;
    std::ranges::move(own, std::back_inserter(table.notes.leftOut));
    table.stated = stated;
    return table;
}

} // namespace

Table readTable(const std::filesystem::path& path, const ReadOptions& options,
                const Progress& progress, std::stop_token stop, const ReadLimits& limits,
                const KeptPipes& pipes) {
    Table table = readText(openText(path, options, limits, stop, pipes), options, {}, {}, limits,
                           progress, stop);
    table.path = path;
    return table;
}

Table readTableText(std::string name, std::string_view bytes, const ReadOptions& options,
                    const ReadLimits& limits) {
    return readText(
        textOf(std::make_unique<ByteSource>(std::move(name), bytes), options, limits, {}), options,
        {}, {}, limits, {}, {});
}

Table readTableLike(const std::filesystem::path& path, std::span<const ColumnSpec> wanted,
                    const ReadOptions& options, const ReadOptions& usual, std::stop_token stop,
                    const KeptPipes& pipes) {
    return readText(openText(path, options, {}, stop, pipes), options, wanted, usual, {}, {}, stop);
}

std::optional<std::size_t> columnToList(const Table& table, const std::filesystem::path& list,
                                        std::optional<std::size_t> otherwise) {
    try {
        for (const std::string& name :
             findLayout(ByteSource(list), {.header = true}, {}, {}).names) {
            if (const auto column = table.find(name); column && table.columns[*column].isCoded()) {
                return column;
            }
        }
    } catch (const InputError&) {
        // The rule's own check reports it.
        return otherwise;
    }
    return otherwise;
}

} // namespace fraudlens

#include "core/io/batch_reader.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/io/delimited/block_reader.h"
#include "core/io/delimited/head.h"
#include "core/io/delimited/plans.h"
#include "core/io/delimited/total_row.h"
#include "core/table/words.h"

#include <fmt/format.h>

namespace fraudlens {

using namespace reading;

struct BatchReader::State {
    State(TableText opened, std::span<const ColumnSpec> wanted)
        : text(std::move(opened)), layout(findLayout(source, text.options, {}, wanted)),
          specs(wanted.begin(), wanted.end()), line(layout.dataLine) {}

    void addCells(const TextBlock& block, Batch& batch) const {
        CellSplitter splitter(block.text, layout.separator);
        std::vector<std::string_view> cells;
        while (findRow(splitter, layout)) {
            splitter.record(cells);
            for (const std::string_view cell : std::span(cells).first(batch.columnCount)) {
                batch.cellText += cell;
                batch.cellEnds.push_back(batch.cellText.size());
            }
        }
    }

    TableText text;
    const ByteSource& source = *text.bytes;
    Layout layout;
    std::vector<ColumnSpec> specs;
    std::vector<std::size_t> places; ///< Of the specs' columns in the file.
    std::vector<ColumnPlan> plans;
    ReadOptions resolved;
    std::string fingerprint;
    std::optional<BlockReader> reader;
    std::vector<TextBlock> blocks = std::vector<TextBlock>(8);
    std::size_t line;
    std::size_t row = 0;
    bool hasRows = false;
};

BatchReader::BatchReader(TableText text, std::span<const ColumnSpec> wanted,
                         std::span<const ColumnSpec> ifPresent, const ReadOptions& usual,
                         std::stop_token stop)
    : state_(std::make_unique<State>(std::move(text), wanted)) {
    constexpr std::size_t blockBytes = 512 << 10;
    State& state = *state_;
    const ReadJob job{state.source, state.layout, state.text.options, usual,
                      {},           {},           std::move(stop)};
    std::ranges::copy_if(ifPresent, std::back_inserter(state.specs), [&](const ColumnSpec& spec) {
        return findName(state.layout.names, spec.name).has_value();
    });
    state.plans = guessPlans(job, state.specs);

    // The last row may be the one that shows the decimal mark or the date order.
    for (ColumnPlan& plan : state.plans) {
        plan.skipped = plan.isCoded();
    }
    FileScan scan = scanFile(job, state.plans, Keep::TalliesOnly);
    if (isTotalRow(job, scan.lastLine)) {
        state.layout.totalLine = scan.lastLine;
        scan = scanFile(job, state.plans, Keep::TalliesOnly);
    }
    state.hasRows = scan.rows > 0;
    for (ColumnPlan& plan : state.plans) {
        plan.skipped = true;
    }
    for (const ColumnSpec& spec : state.specs) {
        state.plans[state.places.emplace_back(placeOf(job, spec.name))].skipped = false;
    }
    state.resolved = settleConventions(job, state.plans, scan.tallies, WhenOpen::Ask);
    state.fingerprint = scan.fingerprint;
    state.reader.emplace(state.source, state.layout, job.limits, blockBytes);
}

BatchReader::~BatchReader() = default;

const std::vector<std::string>& BatchReader::header() const {
    const Layout& layout = state_->layout;
    return layout.headerCells.empty() ? layout.names : layout.headerCells;
}

bool BatchReader::hasRows() const {
    return state_->hasRows;
}

CsvDialect BatchReader::dialect() const {
    // Without a mark, a spreadsheet would not know that the text is now UTF-8.
    const Layout& layout = state_->layout;
    return {layout.separator, state_->resolved.decimal == DecimalMark::Comma,
            layout.hadByteOrderMark || !Decoder(layout.encoding).isUtf8()};
}

double BatchReader::progress() const {
    return state_->reader->stream().progress();
}

std::optional<Batch> BatchReader::next(std::stop_token stop, std::size_t leastRows) {
    State& state = *state_;
    Batch batch{.firstRow = state.row, .columnCount = state.layout.names.size()};
    std::vector<ColumnBuilder> builders(state.specs.size());
    while (state.row - batch.firstRow < std::max<std::size_t>(leastRows, 1)) {
        std::size_t used = 0;
        while (used < state.blocks.size() && state.reader->next(state.blocks[used].text)) {
            throwIfStopped(stop);
            ++used;
        }
        state.source.requireUnchanged();
        if (used == 0) {
            break;
        }
        parallelFor(used, [&](std::size_t index) {
            state.blocks[index].parse(state.layout, state.plans, {});
        });
        for (const TextBlock& block : std::span(state.blocks).first(used)) {
            if (block.fault) {
                state.source.fail(state.line + block.fault->line, block.fault->what());
            }
            for (std::size_t index = 0; index < builders.size(); ++index) {
                builders[index].add(block.pieces[state.places[index]], state.line);
            }
            state.addCells(block, batch);
            state.line += block.lines;
            state.row += block.rows;
        }
    }
    if (state.row == batch.firstRow) {
        return std::nullopt;
    }
    Table table{.name = state.source.name(),
                .path = state.source.path(),
                .rowCount = state.row - batch.firstRow,
                .resolved = state.resolved,
                .fingerprint = state.fingerprint};
    table.notes = state.text.notes;
    table.stated = state.text.options;
    table.hadTotalRow = !state.layout.totalLine.empty();
    for (std::size_t index = 0; index < builders.size(); ++index) {
        const ColumnSpec& spec = state.specs[index];
        table.columns.add(
            std::move(builders[index]).finish(state.plans[state.places[index]], spec));
    }
    batch.table = std::move(table);
    return batch;
}

std::vector<std::string> splitLine(std::string_view line) {
    Head head = splitHead(line, true, std::nullopt, {});
    if (head.records.empty()) {
        return {};
    }
    if (!head.records.front().fault.empty()) {
        throw InputError("The line cannot be read: " + head.records.front().fault);
    }
    return std::move(head.records.front().cells);
}

Table makeRow(std::span<const ColumnSpec> columns, std::span<const std::string> cells,
              const ReadOptions& usual) {
    if (cells.size() != columns.size()) {
        throw InputError(
            fmt::format("The row needs {} values, but has {}.", columns.size(), cells.size()));
    }
    Table table{.name = "The typed row", .rowCount = 1};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const ColumnSpec& spec = columns[index];
        const bool number = spec.kind == ColumnKind::Number;
        const std::string cell = validUtf8(cells[index]);
        Piece piece{.plan = {.kind = spec.kind,
                             .second = number ? usual.decimal == DecimalMark::Comma
                                              : usual.dateOrder == DateOrder::MonthFirst,
                             .stated = true}};
        piece.add(cell, 1);
        if (piece.strayCount > 0) {
            piece.restart({.kind = spec.kind, .second = !piece.plan.second, .stated = true});
            piece.add(cell, 1);
        }
        if (piece.strayCount > 0) {
            throw InputError(fmt::format("{}: \"{}\" is not a {}.", spec.name, shortened(cell),
                                         number ? "number" : "date or time"));
        }
        if (!number && piece.tally.ambiguous > 0 && !usual.dateOrder) {
            throw InputError(fmt::format(
                "{}: the day or the month could come first in \"{}\". Write it as year-month-day.",
                spec.name, shortened(cell)));
        }
        ColumnBuilder builder;
        builder.add(piece, 0);
        table.columns.add(std::move(builder).finish(piece.plan, spec));
    }
    return table;
}

} // namespace fraudlens

#include "core/workflow/feature_file.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/io/batch_reader.h"
#include "core/io/formats/open_text.h"

#include <algorithm>

namespace fraudlens {
namespace {

/// Is called with a line's number, after its own cells are written.
using RowEnding = std::function<void(Row)>;

void copyFile(BatchReader& reader, RowWriter& writer, const Table& table, const RowEnding& end,
              const std::stop_token& stop) {
    while (const std::optional<Batch> batch = reader.next(stop)) {
        // A last row of sums is not among the table's.
        for (std::size_t row = 0;
             row < batch->table.rowCount && batch->firstRow + row < table.lineCount(); ++row) {
            if (table.rowOfLine(static_cast<Row>(batch->firstRow + row)) == missingCode) {
                continue;
            }
            for (std::size_t column = 0; column < batch->columnCount; ++column) {
                writer.cell(batch->cell(row, column));
            }
            end(static_cast<Row>(batch->firstRow + row));
        }
    }
}

} // namespace

std::vector<Feature> derivedFeatures(const Dataset& data) {
    std::vector<Feature> derived;
    std::ranges::copy_if(data.features, std::back_inserter(derived), [&](const Feature& feature) {
        return !data.table->find(feature.spec.name) &&
               data.plan.findComputed(feature.spec.name) == nullptr;
    });
    // New columns are written even where they are no features.
    std::vector<FeatureSpec> specs(data.plan.computed.size());
    std::ranges::transform(data.plan.computed, specs.begin(), &ComputedColumn::spec);
    std::erase_if(specs, [](const FeatureSpec& spec) { return spec.spare; });
    std::ranges::move(makeFeatures(data.plan, specs, data.table, data.derived),
                      std::back_inserter(derived));
    return derived;
}

void writeFeatureFile(const OpenData& open, Destination destination, const Progress& progress,
                      const std::stop_token& stop) {
    const Table& table = open.table();
    std::ranges::copy(open.source.files(), std::back_inserter(destination.inputs));
    // A pipe cannot be read twice, so its cells are written from their values.
    std::optional<BatchReader> reader;
    if (std::error_code error;
        is_regular_file(table.path, error) || is_directory(table.path, error)) {
        reader.emplace(reading::openText(table.path, table.stated, {}, stop),
                       std::span<const ColumnSpec>(), std::span<const ColumnSpec>(), table.resolved,
                       stop);
    }
    CsvDialect dialect = reader ? reader->dialect() : CsvDialect();
    dialect.decimalComma = reader && table.resolved.decimal == DecimalMark::Comma;
    std::size_t added = 0;
    for (const Addition& addition : table.additions) {
        added += addition.columns.size();
    }
    const std::span<const Column> columns =
        std::span(table.columns).last(reader ? added : table.columns.size());
    const std::vector<Feature> features = derivedFeatures(*open.data);

    const std::unique_ptr<RowWriter> writer = makeRowWriter(destination, dialect);
    std::vector<std::string> header = reader ? reader->header() : std::vector<std::string>();
    std::ranges::transform(columns, std::back_inserter(header), &Column::name);
    std::ranges::transform(features, std::back_inserter(header),
                           [](const Feature& one) { return one.spec.name; });
    writer->row(header);
    const RowEnding end = [&](Row line) {
        const Row row = table.rowOfLine(line);
        for (const Column& column : columns) {
            column.kind == ColumnKind::Number ? writer->number(column.numbers[row])
                                              : writer->cell(column.text(row));
        }
        for (const Feature& feature : features) {
            if (feature.isCategory()) {
                writer->cell(feature.text(row));
            } else {
                writer->number(feature.numbers[row]);
            }
        }
        writer->endRow();
        if (line % 4096 == 0) {
            throwIfStopped(stop);
            report(progress, static_cast<double>(line) / table.lineCount());
        }
    };
    if (reader) {
        copyFile(*reader, *writer, table, end, stop);
    } else {
        for (Row line = 0; line < table.lineCount(); ++line) {
            if (table.rowOfLine(line) != missingCode) {
                end(line);
            }
        }
    }
    writer->commit();
}

} // namespace fraudlens

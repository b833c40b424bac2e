#include "core/scoring/score_file.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/sheet_text.h"
#include "core/fitting/encode.h"
#include "core/io/batch_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {
namespace {

std::string scoredLines(const Batch& batch, std::span<const double> scores, double threshold,
                        char separator) {
    const bool decimalComma = batch.table->resolved.decimal == DecimalMark::Comma;
    std::string text;
    text.reserve(batch.cellText.size() + batch.cellEnds.size() + 32 * scores.size());
    for (std::size_t row = 0; row < scores.size(); ++row) {
        for (std::size_t column = 0; column < batch.columnCount; ++column) {
            appendCell(text, batch.cell(row, column), separator);
            text += separator;
        }
        std::string score = formatExact(scores[row]);
        std::ranges::replace(score, '.', decimalComma ? ',' : '.');
        appendCell(text, score, separator);
        text += separator;
        text += isAlert(scores[row], threshold) ? "1\n" : "0\n";
    }
    return text;
}

/// An earlier column of the same name steps aside, or a reader would take it for the new one.
std::vector<std::string> addResultColumns(std::vector<std::string>& header) {
    std::vector<std::string> notes;
    for (const std::string name : {"score", "alert"}) {
        for (std::string& earlier : header) {
            if (earlier == name) {
                std::string unused = "earlier_" + name;
                while (std::ranges::count(header, unused) > 0) {
                    unused.insert(0, "earlier_");
                }
                earlier = unused;
                notes.push_back(
                    fmt::format("The file's own column {} is written as {}.", name, unused));
            }
        }
        header.push_back(name);
    }
    return notes;
}

std::vector<std::string> pickByName(const TrainedModel& model, std::span<const std::string> names,
                                    std::span<const std::string> cells) {
    Table header{.name = "The pasted text"};
    for (const std::string& name : names) {
        header.columns.push_back({.name = name});
    }
    std::vector<std::string> picked;
    picked.reserve(model.columns.size());
    for (const ColumnSpec& column : model.columns) {
        picked.push_back(cells[header.require(column.name)]);
    }
    return picked;
}

} // namespace

ScoreSummary writeScoredFile(const TrainedModel& model, const std::filesystem::path& input,
                             const ReadOptions& options, Destination destination,
                             const Progress& progress, const std::stop_token& stop) {
    destination.inputs.push_back(input);
    BatchReader reader(input, model.columns,
                       model.label ? std::span(&*model.label, 1) : std::span<const ColumnSpec>(),
                       options, model.usual, stop);
    OutputFile file(destination);
    std::vector<std::string> header =
        reader.headerCells().empty() ? reader.columnNames() : reader.headerCells();
    const std::vector<std::string> renamed = addResultColumns(header);
    file.write(sheetLine(header, reader.separator()));
    ScoreTally tally(model);
    while (const std::optional<Batch> batch = reader.next(stop)) {
        file.write(scoredLines(*batch, tally.score(batch->table, stop), model.threshold,
                               reader.separator()));
        report(progress, reader.progress());
    }
    file.commit();
    ScoreSummary summary = tally.summary();
    std::ranges::copy(renamed, std::back_inserter(summary.warnings));
    return summary;
}

ScoredTable scoreTable(const TrainedModel& model, const std::filesystem::path& input,
                       const ReadOptions& options, const std::stop_token& stop) {
    const auto table = std::make_shared<const Table>(
        readTableLike(input, model.columns, options, model.usual, stop));
    ScoreTally tally(model);
    const std::vector<ScoredRow> ranked =
        rankedRows(tally.score(table, stop), firstRows(table->rowCount));
    ScoreSummary summary = tally.summary();
    return {.path = input,
            .options = options,
            .ranked = listOf(table, ranked),
            .alerts = listOf(table, std::span(ranked).first(summary.alerts)),
            .features = modelFeatures(model, table),
            .summary = std::move(summary)};
}

RowExplanation scoreCells(const TrainedModel& model, std::span<const std::string> cells) {
    const auto table = std::make_shared<const Table>(makeRow(model.columns, cells, model.usual));
    return explainRow(model.fitted, modelFeatures(model, table), 0);
}

std::vector<std::string> cellsOfRow(const TrainedModel& model, const Table& table, Row row) {
    std::vector<std::string> cells;
    for (const ColumnSpec& spec : model.columns) {
        std::string& cell = cells.emplace_back(table.columns[table.require(spec.name)].text(row));
        if (spec.kind == ColumnKind::Number && model.usual.decimal == DecimalMark::Comma) {
            std::ranges::replace(cell, '.', ',');
        }
    }
    return cells;
}

std::vector<std::string> cellsOfText(const TrainedModel& model, std::string_view text,
                                     std::span<const std::shared_ptr<const Table>> layouts) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    const std::size_t lineEnd = text.find_first_of("\r\n");
    std::vector<std::string> cells = splitLine(text.substr(text.find_last_of("\r\n") + 1));
    if (lineEnd != std::string_view::npos) {
        const std::vector<std::string> names = splitLine(text.substr(0, lineEnd));
        if (names.size() != cells.size()) {
            throw InputError(
                fmt::format("The pasted header has {} names, but its line has {} values.",
                            names.size(), cells.size()));
        }
        return pickByName(model, names, cells);
    }
    for (const auto& table : layouts) {
        if (table && table->columns.size() == cells.size()) {
            std::vector<std::string> names;
            std::ranges::transform(table->columns, std::back_inserter(names), &Column::name);
            return pickByName(model, names, cells);
        }
    }
    if (cells.size() != model.columns.size()) {
        throw InputError(fmt::format("The pasted line has {}, but the model takes {}. Paste the "
                                     "header above it, and columns are matched by name.",
                                     formatCount(cells.size(), "value", "values"),
                                     model.columns.size()));
    }
    return cells;
}

} // namespace fraudlens

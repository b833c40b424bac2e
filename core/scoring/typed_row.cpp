#include "core/scoring/typed_row.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/scoring/saved_rules.h"

#include <algorithm>
#include <fmt/format.h>

namespace fraudlens {
namespace {

std::vector<std::string> pickByName(const TrainedModel& model, std::span<const std::string> names,
                                    std::span<const std::string> cells) {
    Table header{.name = "The pasted text"};
    for (const std::string& name : names) {
        header.columns.add({.name = name});
    }
    std::vector<std::string> picked;
    picked.reserve(model.columns.size());
    for (const ColumnSpec& column : model.columns) {
        picked.push_back(cells[header.require(column.name)]);
    }
    return picked;
}

} // namespace

TypedScore scoreCells(const TrainedModel& model, std::span<const std::string> cells,
                      const ScoredTable* scored) {
    ScoringHistory history =
        scored != nullptr ? scored->history : ScoringHistory(model, ModelFeed(model, {}, {}));
    history.startFile();
    const ReadyRows ready = history.prepare(
        {std::make_shared<const Table>(makeRow(model.columns, cells, model.usual)), {noLabel}}, {});
    const RowExplanation why = explainRow(*ready.model->fitted, ready.features, 0);
    return {why, ready.decide(0, why.score), ruleReason(*ready.model, ready.rulings, 0, why.score),
            ready.model != &model};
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

#include "core/present/explore_words.h"

#include "core/base/format.h"
#include "core/explore/conditions.h"
#include "core/table/row_query.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::string asHeading(std::string words) {
    if (!words.empty() && words.front() >= 'a' && words.front() <= 'z') {
        words.front() = static_cast<char>(words.front() - 'a' + 'A');
    }
    return words;
}

std::string wholeText(double count) {
    return formatCount(count);
}

std::string rateText(double rate) {
    return formatPercent(std::isnan(rate) ? std::nullopt : std::optional(rate));
}

} // namespace

std::string countsText(const Dataset& data, std::size_t rows, std::size_t positives) {
    std::string text = formatCount(rows, "row", "rows");
    if (data.hasLabel() && rows > 0) {
        text += fmt::format(", {} ({})",
                            formatCount(positives, data.wording.positive, data.wording.positives),
                            formatPercent(static_cast<double>(positives) / rows));
    }
    return text;
}

std::string conditionWords(const Dataset& data, const Overview& overview,
                           const std::string& condition) {
    const auto facets = std::span(overview.facets).first(overview.columnCount());
    const auto facet = std::ranges::find_if(
        facets, [&](const Facet& one) { return isAbout(data, condition, one.term); });
    if (facet == facets.end() || !condition.starts_with(facet->term)) {
        return condition;
    }
    return facet->name + condition.substr(facet->term.size());
}

Grid totalsGrid(const Dataset& data, const RowTotals& totals, const RowTotals& whole) {
    Grid grid(2);
    const auto add = [&](const std::string& name, const std::string& figure) {
        grid[0].push_back(asHeading(name));
        grid[1].push_back(figure);
    };
    add("rows", formatCount(totals.rows));
    if (data.hasLabel()) {
        add(data.wording.positives, formatCount(totals.positives));
        add("rate", formatPercent(totals.rate()));
        add("lift", totals.rate() && whole.positives > 0
                        ? formatNumber(*totals.rate() / whole.rate().value(), 3) + "×"
                        : formatPercent(std::nullopt));
    }
    if (!data.amounts.empty()) {
        add("amount", formatCount(totals.amount));
        if (data.hasLabel()) {
            add("in " + data.wording.positives, formatCount(totals.positiveAmount));
        }
    }
    return grid;
}

Grid summaryGrid(const Dataset& data, const ClassSummaries& summaries) {
    const NumberSummary& all = summaries.all;
    const bool withCents = std::abs(all.mean) < 1000 && all.max < 1e7 && all.max - all.min >= 10;
    Grid grid{{""},    {"count"},  {"mean"}, {"std"}, {"min"},
              {"25%"}, {"median"}, {"75%"},  {"max"}, {"missing"}};
    const auto add = [&](const std::string& name, const NumberSummary& of) {
        auto line = grid.begin();
        line++->push_back(name);
        line++->push_back(formatCount(of.count));
        for (const double figure : {of.mean, of.std, of.min, of.q25, of.median, of.q75, of.max}) {
            line++->push_back(std::abs(figure) >= 1e9 ? fmt::format("{:.3g}", figure)
                              : withCents             ? formatAmount(figure)
                                                      : formatNumber(figure, 3));
        }
        line->push_back(formatCount(of.missing));
    };
    add("all", all);
    if (data.hasLabel()) {
        add(data.wording.negatives, summaries.negatives);
        add(data.wording.positives, summaries.positives);
    }
    if (all.missing == 0) {
        grid.pop_back();
    }
    return grid;
}

Grid rowGrid(const Dataset& data, Row row) {
    Grid grid{{"Column", "Value"}};
    for (const Column& column : data.table->columns) {
        grid.insert(column.name == data.labelColumn ? grid.begin() + 1 : grid.end(),
                    {column.name, column.text(row)});
    }
    for (const Feature& feature : data.features) {
        if (!data.table->find(feature.spec.name)) {
            const bool measured =
                isQuantity(feature.spec.kind) && !std::isnan(feature.numbers[row]);
            grid.push_back({feature.spec.shownName(),
                            measured ? formatNumber(feature.numbers[row]) : feature.text(row)});
        }
    }
    return grid;
}

GroupColumns::GroupColumns(std::shared_ptr<const Dataset> data,
                           std::shared_ptr<const GroupTable> table)
    : data_(std::move(data)), table_(std::move(table)) {
    using Line = GroupTable::Line;
    for (const auto& key : table_->keys) {
        columns_.push_back({key->named.name});
    }
    columns_.push_back({"Rows", [](const Line& line) { return line.totals.rows; }, wholeText});
    if (data_->hasLabel()) {
        columns_.push_back({asHeading(data_->wording.positives),
                            [](const Line& line) { return line.totals.positives; }, wholeText});
        columns_.push_back(
            {"Rate", [](const Line& line) { return line.totals.rate().value_or(NAN); }, rateText});
    }
    if (!data_->amounts.empty()) {
        columns_.push_back(
            {"Amount", [](const Line& line) { return line.totals.amount; }, wholeText});
        if (data_->hasLabel()) {
            columns_.push_back({"In " + data_->wording.positives,
                                [](const Line& line) { return line.totals.positiveAmount; },
                                wholeText});
        }
    }
    for (std::size_t entity = 0; entity < table_->counted.size(); ++entity) {
        if (table_->ofRings || std::ranges::count(table_->keys, table_->counted[entity]) == 0) {
            columns_.push_back({"Distinct\n" + table_->counted[entity]->named.name,
                                [counts = &table_->distinct[entity]](const Line& line) {
                                    return (*counts)[line.group];
                                },
                                wholeText});
        }
    }
}

std::string GroupColumns::cell(const GroupTable::Line& line, std::size_t column) const {
    if (!isKey(column)) {
        return columns_[column].format(columns_[column].of(line));
    }
    const GroupKey& key = *table_->keys[column];
    const Row row = table_->firstRow(line);
    if (table_->ofRings) {
        return fmt::format("{} and {} more", key.text(row),
                           formatCount(table_->members(line).size() - 1));
    }
    return key.isMissing(row) ? "missing" : key.text(row);
}

std::vector<std::uint32_t> GroupColumns::sorted(std::size_t column, bool descending,
                                                const std::stop_token& stop) const {
    const std::vector<GroupTable::Line>& lines = table_->lines;
    Column values;
    if (isKey(column)) {
        std::vector<Row> rows(lines.size());
        std::ranges::transform(lines, rows.begin(), [&](const GroupTable::Line& line) {
            return table_->firstRow(line);
        });
        values = takeCells(*table_->keys[column]->column, rows);
    } else {
        std::vector<double> figures(lines.size());
        std::ranges::transform(lines, figures.begin(), columns_[column].of);
        values.numbers = std::move(figures);
    }
    Table sortable{.rowCount = lines.size()};
    sortable.columns.add(std::move(values));
    return queryRows(sortable, {.sortColumn = 0, .descending = descending}, stop);
}

std::string groupsText(const GroupColumns& columns) {
    constexpr std::size_t mostLines = 50;
    const std::vector<GroupTable::Line>& lines = columns.table().lines;
    Grid cells(1 + std::min(mostLines, lines.size()));
    for (std::size_t column = 0; column < columns.size(); ++column) {
        std::ranges::replace(cells[0].emplace_back(columns.name(column)), '\n', ' ');
        for (std::size_t line = 1; line < cells.size(); ++line) {
            cells[line].push_back(shortened(columns.cell(lines[line - 1], column)));
        }
    }
    if (lines.size() <= mostLines) {
        return gridText(cells);
    }
    return fmt::format("{}These are the first {} of {} groups; --json lists all.\n",
                       gridText(cells), mostLines, formatCount(lines.size()));
}

std::string ringsSentence(const Rings& rings, const RingRule& rule) {
    if (rule.links.empty()) {
        return "No column names a device or an address. Under “joined by”, tick one whose shared "
               "values make a ring.";
    }
    std::string text = rings.table.lines.empty()
                           ? "No two share a value."
                           : formatCount(rings.table.lines.size(), "ring", "rings") + ".";
    if (rings.hubs > 0) {
        text += " " + formatCount(rings.hubs, "hub joins", "hubs join") + " nobody.";
    }
    return text;
}

std::string linkedCountsText(const EntityView& view) {
    std::vector<std::string> parts;
    parts.reserve(view.distinct.size());
    for (const auto& [column, count] : view.distinct) {
        parts.push_back(column + ": " + formatCount(count));
    }
    return parts.empty() ? "" : fmt::format("Distinct {}", fmt::join(parts, "  ·  "));
}

} // namespace fraudlens

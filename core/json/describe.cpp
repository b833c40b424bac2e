#include "core/present/describe.h"
#include "core/json/commands.h"
#include "core/json/parts.h"
#include "core/splits/row_findings.h"

#include <cmath>

namespace fraudlens {
namespace {

void addFigures(Json& object, const NumberSummary& summary) {
    for (const auto& [name, value] : {std::pair{"mean", summary.mean},
                                      {"std", summary.std},
                                      {"min", summary.min},
                                      {"q25", summary.q25},
                                      {"median", summary.median},
                                      {"q75", summary.q75},
                                      {"max", summary.max}}) {
        object[name] = std::isfinite(value) ? Json(value) : Json();
    }
}

Json describeColumn(const Column& column, const ColumnRole& part, const std::string& use,
                    const NumberSummary& summary) {
    // A date is never a feature itself, though its hour and weekday may be.
    Json object{{"name", column.name},         {"kind", nameOf(column.kind)},
                {"feature", use == "feature"}, {"missing", column.missing},
                {"role", nameOf(part.role)},   {"reason", part.reason}};
    if (column.kind == ColumnKind::Number) {
        addFigures(object, summary);
    } else if (column.isCoded()) {
        object["distinct"] = column.levels.size();
    }
    return object;
}

Json groupsJson(const Dataset& data, const GroupTable& table) {
    const bool money = !data.amounts.empty();
    Json groups = Json::array();
    for (const GroupTable::Line& line : table.lines) {
        const RowTotals& totals = line.totals;
        Json group{
            {"values", Json::array()},
            {"rows", totals.rows},
            {"positives", data.hasLabel() ? Json(totals.positives) : Json()},
            {"amount", money ? Json(totals.amount) : Json()},
            {"positive_amount", money && data.hasLabel() ? Json(totals.positiveAmount) : Json()},
            {"distinct", Json::object()}};
        for (const auto& key : table.keys) {
            group["values"].push_back(key->text(table.firstRow(line)));
        }
        for (std::size_t entity = 0; entity < table.counted.size(); ++entity) {
            group["distinct"][table.counted[entity]->named.name] =
                table.distinct[entity][line.group];
        }
        groups.push_back(std::move(group));
    }
    return groups;
}

} // namespace

std::string describeJson(const Dataset& data, const GroupTable* groups) {
    const Table& table = *data.table;
    const Roles& roles = data.roles;
    const auto nameAt = [&](std::optional<std::size_t> column) {
        return column ? Json(table.columns[*column].name) : Json();
    };
    Json result{{"rows", table.rowCount},
                {"lines", table.lineCount()},
                {"where", data.where.empty() ? Json() : Json(data.where)},
                {"id", table.payments.key.empty() ? Json() : Json(table.payments.key)},
                {"positives", data.hasLabel() ? Json(data.positives) : Json()},
                {"label", nameAt(roles.label)},
                {"positive", data.hasLabel() ? Json(data.positiveValue) : Json()},
                {"duplicate_rows", data.copies.surplus},
                {"conflicting_rows", data.copies.conflicting},
                {"unlabelled_rows", table.rowCount - data.rows.size()},
                {"amount", nameAt(roles.amount)},
                {"time", nameAt(roles.time)},
                {"time_columns", roles.timeParts.all()},
                {"label_time", nameAt(roles.labelTime)},
                {"currency", nameAt(roles.currency)},
                {"sheet", table.notes.sheet.empty() ? Json() : Json(table.notes.sheet)},
                {"joined_sheets", table.notes.joinedSheets},
                {"group", nameAt(roles.group)}};
    for (const char* list : {"entities", "classes", "features", "columns", "findings"}) {
        result[list] = Json::array();
    }
    for (const std::size_t column : roles.entities) {
        result["entities"].push_back(table.columns[column].name);
    }
    for (const LabelClass& one : roles.classes) {
        result["classes"].push_back({{"value", one.value}, {"rows", one.count}});
    }
    for (const Feature& feature : std::span(data.features).first(data.featureCount())) {
        result["features"].push_back(feature.spec.name);
    }
    const std::vector<NumberSummary> summaries = summarizeColumns(table);
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        result["columns"].push_back(describeColumn(table.columns[place], roles.columns[place],
                                                   useOf(data, table.columns[place]),
                                                   summaries[place]));
    }
    for (const NewColumn& own : roles.choices.newColumns) {
        const Column& column = data.derived->columns[data.derived->require(own.name)];
        const std::string use = useOf(data, column);
        Json described = describeColumn(
            column, {.role = use.empty() ? Role::Ignored : Role::Feature, .reason = "You made it."},
            use, summarizeNumbers(column.numbers));
        described["formula"] = own.formula;
        result["columns"].push_back(std::move(described));
    }
    result["findings"] = findingsJson(listFindings(data));
    if (groups != nullptr) {
        result["groups"] = groupsJson(data, *groups);
    }
    return jsonText(result);
}

} // namespace fraudlens

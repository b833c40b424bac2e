#include "core/present/describe.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/explore/overview.h"
#include "core/splits/row_findings.h"
#include "core/table/expression_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fraudlens {
namespace {

std::string roleText(const ColumnRole& part, const std::string& use) {
    std::vector<std::string> words{
        std::string(part.role == Role::Feature || (part.role == Role::Ignored && part.entity)
                        ? ""
                        : nameOf(part.role)),
        part.entity ? "entity" : "", use};
    std::erase(words, "");
    return fmt::format("{}", fmt::join(words, ", "));
}

using TextRows = std::vector<std::vector<std::string>>;

void appendFigures(std::vector<std::string>& cells, const NumberSummary& summary) {
    for (const double value : {summary.mean, summary.std, summary.min, summary.q25, summary.median,
                               summary.q75, summary.max}) {
        cells.push_back(formatNumber(value));
    }
}

/// The first `words` columns are set to the left, the figures to the right.
std::string alignRows(const TextRows& rows, std::size_t words) {
    const auto widthOf = [](const std::string& cell) {
        const auto startsCharacter = [](unsigned char byte) { return byte >> 6U != 2; };
        return static_cast<std::size_t>(std::ranges::count_if(cell, startsCharacter));
    };
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& cells : rows) {
        for (std::size_t place = 0; place < cells.size(); ++place) {
            widths[place] = std::max(widths[place], widthOf(cells[place]));
        }
    }
    std::string text;
    for (const auto& cells : rows) {
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const std::string padding(widths[place] - widthOf(cells[place]), ' ');
            text += (place < words ? cells[place] + padding : padding + cells[place]) + "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string headline(const Dataset& data) {
    const Table& table = *data.table;
    std::string text =
        fmt::format("{}: {}, {}, {}\n", data.name(), formatCount(table.rowCount, "row", "rows"),
                    formatCount(table.columns.size(), "column", "columns"),
                    formatCount(data.featureCount(), "feature", "features"));
    if (data.hasLabel()) {
        text +=
            fmt::format("{} ({} = {}): {} of the labelled rows\n",
                        formatCount(data.positives, data.wording.positive, data.wording.positives),
                        data.labelColumn, data.positiveValue,
                        formatPercent(static_cast<double>(data.positives) / data.rows.size()));
    }
    return text;
}

std::string amountsByClass(const Dataset& data) {
    TextRows rows{{data.table->columns[*data.roles.amount].name, "count", "mean", "std", "min",
                   "25%", "50%", "75%", "max"}};
    const ClassSummaries amounts = summarizeByClass(
        NumberArray::borrowing(data.amounts), RowClasses(data), RowSet::all(data.table->rowCount));
    for (const auto& [name, summary] : {std::pair(std::string("all"), amounts.all),
                                        {data.wording.negatives, amounts.negatives},
                                        {data.wording.positives, amounts.positives}}) {
        appendFigures(rows.emplace_back(std::vector{name, formatCount(summary.count)}), summary);
    }
    return alignRows(rows, 1);
}

} // namespace

std::vector<NumberSummary> summarizeColumns(const Table& table) {
    std::vector<NumberSummary> summaries(table.columns.size());
    parallelFor(summaries.size(), [&](std::size_t place) {
        if (table.columns[place].kind == ColumnKind::Number) {
            summaries[place] = summarizeNumbers(table.columns[place].numbers);
        }
    });
    return summaries;
}

std::string useOf(const Dataset& data, const Column& column) {
    std::vector<std::string> uses;
    for (const Feature& feature : data.features) {
        if (feature.spec.column == column.name) {
            const std::string suffix = feature.spec.name.substr(column.name.size());
            uses.push_back(suffix.empty() ? "feature" : suffix.substr(2, suffix.size() - 3));
        }
    }
    return fmt::format("{}", fmt::join(uses, ", "));
}

std::string describeText(const Dataset& data) {
    const Table& table = *data.table;
    const std::vector<NumberSummary> summaries = summarizeColumns(table);
    TextRows rows{
        {"column", "kind", "role", "missing", "mean", "std", "min", "25%", "50%", "75%", "max"}};
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const Column& column = table.columns[place];
        rows.push_back({shortened(column.name), std::string(nameOf(column.kind)),
                        roleText(data.roles.columns[place], useOf(data, column)),
                        formatCount(column.missing)});
        if (column.kind == ColumnKind::Number) {
            appendFigures(rows.back(), summaries[place]);
        }
    }
    std::string definitions;
    for (const auto& [name, expression, spare] : data.plan.computed) {
        if (spare) {
            continue;
        }
        const Column& column = data.derived->columns[data.derived->require(name)];
        rows.push_back({shortened(name), std::string(nameOf(column.kind)),
                        useOf(data, column).empty() ? "new" : "new, feature",
                        formatCount(column.missing)});
        if (column.kind == ColumnKind::Number) {
            appendFigures(rows.back(), summarizeNumbers(column.numbers));
        }
        definitions += fmt::format("{}: {}\n", name, wordsOf(expression));
    }
    std::string text = headline(data) + "\n" + alignRows(rows, 3);
    if (!definitions.empty()) {
        text += "\nNew columns\n" + definitions;
    }
    if (!data.amounts.empty() && data.hasLabel()) {
        text += "\n" + amountsByClass(data);
    }
    const std::vector<Finding> findings = listFindings(data);
    return findings.empty() ? text : text + "\nFindings\n" + findingsText(findings);
}

std::string findingsText(std::span<const Finding> findings) {
    std::string text;
    for (const Finding& finding : findings) {
        text += fmt::format("- {}\n", shortened(finding.message, finding.message.size()));
    }
    return text;
}

} // namespace fraudlens

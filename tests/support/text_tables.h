#pragma once

#include "core/io/read_table.h"
#include "core/splits/row_findings.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace fraudlens::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

inline Table tableOf(std::string_view csv, const ReadOptions& options = {}) {
    return readTableText("t.csv", csv, options);
}

inline Dataset readDataset(std::string_view csv, const RoleChoices& choices = {}) {
    return makeDataset(tableOf(csv), choices);
}

inline std::string faultOf(std::string_view csv, const ReadLimits& limits = {}) {
    return inputErrorOf([&] { return readTableText("t.csv", csv, {}, limits); });
}

/// A header, then `lineOf(row)` for each row.
template <class LineOf>
std::string csvOf(std::string_view header, int rows, const LineOf& lineOf) {
    std::string csv = std::string(header) + "\n";
    for (int row = 0; row < rows; ++row) {
        csv += lineOf(row) + "\n";
    }
    return csv;
}

inline Texts cellsOf(const Table& table, std::size_t column) {
    Texts cells;
    for (Row row = 0; row < table.rowCount; ++row) {
        cells.push_back(table.columns.at(column).text(row));
    }
    return cells;
}

inline Texts namesOf(const Table& table) {
    Texts names;
    for (const Column& column : table.columns) {
        names.push_back(column.name);
    }
    return names;
}

/// Names, kinds and cells in one text, to compare tables by.
inline std::string contentOf(const Table& table) {
    std::string content;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const Column& column = table.columns[place];
        content += fmt::format("{} {}: {}\n", column.name, nameOf(column.kind),
                               fmt::join(cellsOf(table, place), "|"));
    }
    return content;
}

inline Texts featuresOf(const Dataset& data) {
    Texts names;
    for (const Feature& feature : data.features) {
        names.push_back(feature.spec.name);
    }
    return names;
}

/// The columns of the findings of one kind.
inline Texts flagged(const Dataset& data, std::string_view kind) {
    Texts columns;
    for (const Finding& finding : listFindings(data)) {
        if (std::string(nameOf(finding.kind)) == kind) {
            columns.push_back(finding.column);
        }
    }
    return columns;
}

} // namespace fraudlens::test

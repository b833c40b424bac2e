#include "core/io/delimited/layout.h"

#include "core/base/error.h"
#include "core/io/delimited/cell_splitter.h"
#include "core/io/delimited/head.h"
#include "core/io/delimited/text_stream.h"
#include "core/table/cell_values.h"
#include "core/table/presets.h"
#include "core/table/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace fraudlens::reading {
namespace {

std::string readStart(TextStream& stream) {
    constexpr std::size_t step = 64 << 10;
    constexpr std::size_t most = 16 << 20;
    constexpr std::ptrdiff_t enoughLineEnds = 100;
    std::string text;
    do {
        stream.fill(text, text.size(), std::max(step, text.size()));
    } while (!stream.ended() && text.size() < most &&
             std::ranges::count_if(text, isLineEnd) < enoughLineEnds);
    return text;
}

bool looksBinary(std::string_view text) {
    text = text.substr(0, 4096);
    const auto controls = std::ranges::count_if(text, [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' && letter != '\t' && !isLineEnd(letter) &&
               letter != '\x1A' && letter != '\x1B';
    });
    return 50 * static_cast<std::size_t>(controls) > text.size() + 50 ||
           text.substr(0, text.find_first_of("\r\n")).find('\0') != std::string_view::npos;
}

/// Excel's own hint: a first line such as `sep=;`.
std::optional<char> hintedSeparator(std::string_view text) {
    const bool hinted = text.size() > 5 && lowerCase(text.substr(0, 4)) == "sep=" &&
                        isLineEnd(text[5]) && std::string_view(",;|\t").find(text[4]) < 4;
    return hinted ? std::optional(text[4]) : std::nullopt;
}

bool isAmong(Preset::Values values, double value) {
    switch (values) {
    case Preset::Values::NotNegative:
        return value >= 0;
    case Preset::Values::ZeroOrOne:
        return value == 0 || value == 1;
    case Preset::Values::Signed:
        break;
    }
    return true;
}

/// Whether a file without a header has this layout, and perhaps no label when it is to be scored.
bool fitsPreset(const Preset& preset, const Layout& layout, std::span<const ColumnSpec> expected) {
    const auto holds = [&](std::size_t column, auto test) {
        return std::ranges::all_of(layout.sample[column], [&](const std::string& cell) {
            const auto value = readNumber(cell);
            return value.any() ? test(std::isnan(value.first) ? value.second : value.first)
                               : isMissingValue(cell);
        });
    };
    const std::size_t width = layout.sample.size();
    if (std::ranges::count(expected, preset.telltale, &ColumnSpec::name) > 0) {
        return width == preset.columns.size() || width == preset.columns.size() - 1;
    }
    if (width != preset.columns.size()) {
        return false;
    }
    bool anyNegative = false;
    for (std::size_t column = 0; column < width; ++column) {
        const Preset::Values values = preset.columns[column].values;
        if (!holds(column, [&](double value) { return isAmong(values, value); })) {
            return false;
        }
        anyNegative = anyNegative || !holds(column, [](double value) { return value >= 0; });
    }
    return anyNegative || std::ranges::count(preset.columns, Preset::Values::Signed,
                                             &Preset::KnownColumn::values) == 0;
}

void nameColumns(Layout& layout, std::span<const ColumnSpec> expected) {
    const auto preset = std::ranges::find_if(presets(), [&](const Preset& one) {
        return layout.headerCells.empty() && fitsPreset(one, layout, expected);
    });
    std::vector<std::string> given(layout.sample.size());
    for (std::size_t column = 0; column < given.size(); ++column) {
        if (preset != presets().end()) {
            given[column] = preset->columns[column].name;
        } else if (!layout.headerCells.empty()) {
            given[column] = composed(trimmed(layout.headerCells[column]));
        }
    }
    std::set<std::string> taken(given.begin(), given.end());
    std::map<std::string, std::size_t> uses;
    for (std::size_t column = 0; column < given.size(); ++column) {
        const bool unnamed = given[column].empty();
        const std::string stem = unnamed ? fmt::format("Column {}", column + 1) : given[column];
        std::string name = stem;
        if (unnamed ? taken.contains(name) : ++uses[stem] > 1) {
            for (std::size_t copy = std::max<std::size_t>(2, uses[stem]); taken.contains(name);
                 ++copy) {
                name = fmt::format("{} ({})", stem, copy);
            }
        }
        taken.insert(name);
        layout.names.push_back(std::move(name));
        layout.unnamed.push_back(unnamed);
    }
}

std::vector<std::string> previewOf(std::string_view text) {
    constexpr std::size_t lines = 8;
    constexpr std::size_t longest = 300;
    std::vector<std::string> preview;
    for (CellSplitter splitter(text, ','); !splitter.done() && preview.size() < lines;
         splitter.nextLine()) {
        const std::string_view rest = splitter.rest();
        preview.push_back(
            shortened(validUtf8(rest.substr(0, rest.find_first_of("\r\n"))), longest));
    }
    return preview;
}

} // namespace

Layout findLayout(const ByteSource& source, const ReadOptions& options, const ReadLimits& limits,
                  std::span<const ColumnSpec> expected) {
    constexpr std::string_view byteOrderMark = "\uFEFF";
    TextStream stream(source, options.encoding);
    const std::string start = readStart(stream);
    std::string_view text = start;
    while (text.starts_with(byteOrderMark)) {
        text.remove_prefix(byteOrderMark.size());
    }
    if (looksBinary(text)) {
        source.fail("this is a binary file, not a table in text. Export the table as CSV.");
    }
    const std::optional<char> hinted = hintedSeparator(text);
    Head head =
        splitHead(text, stream.ended(), options.separator ? options.separator : hinted, limits);
    if (hinted && !head.records.empty()) {
        head.records.erase(head.records.begin());
    }
    if (head.records.empty()) {
        if (stream.ended()) {
            throw NoRows(source.name() + ": the file is empty.");
        }
        source.fail("the file starts with only empty rows.");
    }

    const TableStart first =
        source.startsWithHeader ? TableStart{0, true} : findStart(head, options.header, expected);
    const HeadRecord& top = head.records[first.record + first.namesRow];
    if (!top.fault.empty()) {
        source.fail(top.line + 1, top.fault);
    }
    const std::size_t width =
        top.fits(head.width) && !source.startsWithHeader ? head.width : top.cells.size();
    Layout layout{.encoding = stream.encoding(),
                  .separator = head.separator,
                  .hadByteOrderMark = text.size() < start.size(),
                  .titleLines = first.record + first.headerRows - 1,
                  .preview = previewOf(text.substr(top.offset))};
    CellSplitter rows(text.substr(top.offset), head.separator, limits);
    if (first.header) {
        std::vector<std::string_view> cells;
        rows.record(cells);
        layout.headerCells.assign(top.cells.begin(), top.cells.begin() + std::ptrdiff_t(width));
        layout.headerLine =
            validUtf8(text.substr(top.offset, text.size() - rows.rest().size() - top.offset));
        layout.headerLine.erase(layout.headerLine.find_last_not_of("\r\n") + 1);
        for (std::size_t row = first.headerRows; row-- > 0;) {
            // A name in merged cells stands in the upper row alone.
            for (std::size_t column = 0; row < first.namesRow && column < width; ++column) {
                std::string& name = layout.headerCells[column];
                name =
                    trimmed(name).empty() ? head.records[first.record + row].cells[column] : name;
            }
            while (row > first.namesRow && !rows.done() && rows.skipBlankRecord()) {
            }
            if (row > first.namesRow) {
                rows.record(cells);
            }
        }
    }
    layout.dataOffset = start.size() - rows.rest().size();
    layout.dataLine = top.line + rows.line() + 1;
    layout.sample.resize(width);
    for (const HeadRecord& record :
         std::span(head.records).subspan(first.record + (first.header ? first.headerRows : 0))) {
        for (std::size_t column = 0; column < width && record.cells.size() >= width; ++column) {
            layout.sample[column].emplace_back(trimmed(record.cells[column]));
        }
    }
    nameColumns(layout, expected);
    return layout;
}

} // namespace fraudlens::reading

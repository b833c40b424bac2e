#include "core/io/formats/joined_text.h"

#include "core/base/error.h"
#include "core/io/delimited/block.h"
#include "core/io/delimited/block_reader.h"
#include "core/io/delimited/encoding.h"
#include "core/io/delimited/total_row.h"
#include "core/table/sheet_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace fraudlens::reading {
namespace {

/// The columns that folders such as country=US give to the rows below them.
struct Partition {
    std::vector<std::string> names;
    std::vector<std::string> values;
};

std::string withoutPercentEscapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned code = 0;
        const bool escaped =
            text[at] == '%' && digits.size() == 2 &&
            std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end();
        plain += escaped ? static_cast<char>(code) : text[at];
        at += escaped ? 2 : 0;
    }
    return validUtf8(plain);
}

Partition partitionOf(const std::filesystem::path& file, const Layout& layout) {
    Partition partition;
    for (const std::string folder : file.parent_path()) {
        const std::size_t equals = folder.find('=');
        const std::string name = withoutPercentEscapes(folder.substr(0, equals));
        if (equals != std::string::npos && !name.empty() && !findName(layout.names, name)) {
            const std::string value = folder.substr(equals + 1);
            partition.names.push_back(name);
            partition.values.push_back(
                value == "__HIVE_DEFAULT_PARTITION__" ? "" : withoutPercentEscapes(value));
        }
    }
    return partition;
}

std::size_t countRows(std::string_view block, const Layout& layout) {
    const bool hasQuotes = block.find('"') != std::string_view::npos;
    CellSplitter splitter(block, layout.separator);
    std::size_t rows = 0;
    try {
        for (std::vector<std::string_view> cells; findRow(splitter, layout); ++rows) {
            hasQuotes ? splitter.record(cells) : splitter.nextLine();
        }
    } catch (const LineFault&) {
        // The reader reports it, with its line.
        return 0;
    }
    return rows;
}

/// Writes the rows of file after file under the first one's header, in its dialect.
class Appender {
public:
    explicit Appender(TextSpool& spool) : spool_(spool) {}

    void add(const TableText& file, const std::string& name) {
        Layout layout = findLayout(*file.bytes, file.options, spool_.limits(), expected_);
        const Partition partition = partitionOf(name, layout);
        if (parts_.empty()) {
            begin(layout, partition, file, name);
        }
        for (const std::string& sentence : file.notes.sheetsLeftOut) {
            spool_.notes().sheetsLeftOut.push_back(fmt::format("{}: {}", name, sentence));
        }
        if (partition.names != partitionNames_) {
            spool_.fail(fmt::format("{} and {} lie in folders that name different columns.",
                                    firstName_, name));
        }
        const std::vector<std::size_t> places = placesIn(layout, name);
        const bool alike = layout.separator == first_.separator && std::ranges::is_sorted(places) &&
                           partition.names.empty();
        parts_.push_back({line_, name, layout.dataLine});
        BlockReader reader(*file.bytes, layout, spool_.limits(), 1 << 20);
        std::size_t ownLine = layout.dataLine;
        std::size_t& rows = spool_.notes().rowsOfFiles.emplace_back();
        for (std::string block; reader.next(block);) {
            block = validUtf8(block);
            if (const std::string_view last = lastLineOf(block, layout.separator);
                reader.stream().ended() &&
                isTotalRow(
                    {*file.bytes, layout, file.options, {}, spool_.limits(), {}, spool_.stop()},
                    last)) {
                layout.totalLine = last;
                withTotals_.push_back(name);
            }
            if (!alike || !layout.totalLine.empty()) {
                block = rearranged(block, layout, places, partition, *file.bytes, ownLine);
            }
            rows += countRows(block, first_);
            write(block + (block.empty() || block.back() == '\n' ? "" : "\n"));
        }
        file.bytes->requireUnchanged();
    }

    TableText finish() && {
        spool_.notes().files = parts_.size();
        if (!withTotals_.empty()) {
            spool_.notes().leftOut.push_back(
                {"", "A last row of sums was skipped in " + shortList(withTotals_, 3) + "."});
        }
        TableText text =
            std::move(spool_).finish(first_.headerCells.empty() ? TextSpool::FirstRow::Unknown
                                                                : TextSpool::FirstRow::IsHeader,
                                     std::move(parts_));
        text.options.separator = first_.separator;
        text.options.header = !first_.headerCells.empty();
        text.bytes->fromTypedCells = fromTypedCells_;
        text.options.kinds = options_.kinds;
        return text;
    }

private:
    void begin(const Layout& layout, const Partition& partition, const TableText& file,
               const std::string& name) {
        partitionNames_ = partition.names;
        first_ = layout;
        firstName_ = name;
        options_ = file.options;
        fromTypedCells_ = file.bytes->fromTypedCells;
        spool_.notes().sheets = file.notes.sheets;
        spool_.notes().sheet = file.notes.sheet;
        spool_.notes().joinedSheets = file.notes.joinedSheets;
        std::ranges::copy(file.notes.leftOut, std::back_inserter(spool_.notes().leftOut));
        std::string header = layout.hadByteOrderMark ? "\uFEFF" : "";
        for (std::size_t column = 0; column < layout.headerCells.size(); ++column) {
            expected_.push_back({layout.names[column]});
            appendQuoted(header, layout.headerCells[column], layout.separator);
            header += layout.separator;
        }
        if (!layout.headerCells.empty()) {
            endLine(header, partition.names);
        }
        write(header);
    }

    /// `text` ends in a separator.
    void endLine(std::string& text, std::span<const std::string> lastCells) const {
        for (const std::string& cell : lastCells) {
            appendQuoted(text, cell, first_.separator);
            text += first_.separator;
        }
        text.back() = '\n';
    }

    [[nodiscard]] std::vector<std::size_t> placesIn(const Layout& layout,
                                                    const std::string& name) const {
        const auto refuse = [&](const std::string& has, const std::string& column,
                                const std::string& lacks) {
            spool_.fail(fmt::format("{} has a column \"{}\", which {} lacks. To be read as one "
                                    "table, they need the same columns.",
                                    has, column, lacks));
        };
        std::vector<std::size_t> places;
        for (std::size_t column = 0; column < first_.names.size(); ++column) {
            const std::string& wanted = first_.names[column];
            const bool inPlace = column < layout.names.size() && layout.names[column] == wanted;
            const auto place = inPlace ? column : findName(layout.names, wanted);
            place ? places.push_back(*place) : refuse(firstName_, wanted, name);
        }
        for (std::size_t column = 0; layout.names.size() > places.size(); ++column) {
            if (std::ranges::count(places, column) == 0) {
                refuse(name, layout.names[column], firstName_);
            }
        }
        return places;
    }

    [[nodiscard]] std::string rearranged(const std::string& block, const Layout& layout,
                                         std::span<const std::size_t> places,
                                         const Partition& partition, const ByteSource& file,
                                         std::size_t& line) const {
        std::string text;
        CellSplitter splitter(block, layout.separator, spool_.limits());
        try {
            for (std::vector<std::string_view> cells; findRow(splitter, layout);) {
                const std::size_t start = splitter.line();
                splitter.record(cells);
                if (cells.size() < places.size() ||
                    !std::ranges::all_of(std::span(cells).subspan(places.size()),
                                         &std::string_view::empty)) {
                    throw LineFault(start,
                                    fmt::format("the row has {} cells, but the header has {}.",
                                                cells.size(), places.size()));
                }
                for (const std::size_t place : places) {
                    appendQuoted(text, cells[place], first_.separator);
                    text += first_.separator;
                }
                endLine(text, partition.values);
            }
        } catch (const LineFault& fault) {
            file.fail(line + fault.line, fault.what());
        }
        line += splitter.line();
        return text;
    }

    void write(const std::string& lines) {
        line_ += static_cast<std::size_t>(std::ranges::count(lines, '\n'));
        spool_.requireRoomFor(static_cast<double>(line_) / 4, 1);
        spool_.append(lines);
    }

    TextSpool& spool_;
    Layout first_;
    std::string firstName_;
    std::vector<std::string> withTotals_;
    std::vector<std::string> partitionNames_;
    ReadOptions options_;
    bool fromTypedCells_ = false;
    std::vector<ColumnSpec> expected_;
    std::vector<ByteSource::JoinedFile> parts_;
    std::size_t line_ = 1;
};

} // namespace

TableText joinedText(TextSpool&& spool, std::span<const std::string> names,
                     const std::function<TableText(std::size_t)>& open) {
    Appender appender(spool);
    for (std::size_t place = 0; place < names.size(); ++place) {
        appender.add(open(place), names[place]);
    }
    return std::move(appender).finish();
}

} // namespace fraudlens::reading

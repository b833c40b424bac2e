#include "core/io/arriving_rows.h"

#include "core/base/error.h"
#include "core/io/delimited/block.h"
#include "core/io/delimited/encoding.h"
#include "core/io/formats/open_text.h"
#include "core/table/words.h"

#include <algorithm>
#include <utility>

namespace fraudlens {

using namespace reading;

ArrivingRows::ArrivingRows(int descriptor, std::span<const ColumnSpec> wanted, ReadOptions options)
    : descriptor_(descriptor), wanted_(wanted.begin(), wanted.end()), options_(std::move(options)) {
}

void ArrivingRows::receive() {
    constexpr std::size_t step = 64 << 10;
    constexpr std::size_t enough = 4 << 20;
    constexpr std::size_t longestRow = std::size_t{256} << 20U;
    if (pending_.size() > longestRow) {
        throw InputError(std::string(standardInputName) +
                         ": a row is longer than the limit of 256 MiB.");
    }
    for (const std::size_t before = pending_.size();
         !closed_ && pending_.size() < before + enough;) {
        const std::optional<std::size_t> got =
            readReady(descriptor_, pending_, step, pending_.size() == before ? waitForever : 0);
        if (!got) {
            return;
        }
        closed_ = *got == 0;
    }
}

std::size_t ArrivingRows::wholeLength(char separator) const {
    return closed_ ? pending_.size() : wholeRecords(pending_, separator);
}

bool ArrivingRows::findHeader() {
    const std::string_view lines = std::string_view(pending_).substr(0, pending_.rfind('\n') + 1);
    if (trimmed(lines).empty()) {
        return false;
    }
    const Layout layout =
        findLayout({std::string(standardInputName), lines}, options_, {}, wanted_);
    if (std::ranges::none_of(wanted_, [&](const ColumnSpec& spec) {
            return findName(layout.names, spec.name).has_value();
        })) {
        return false;
    }
    options_.separator = layout.separator;
    options_.header = !layout.headerCells.empty();
    header_ = (layout.hadByteOrderMark ? "\uFEFF" : "") +
              (layout.headerCells.empty() ? "" : layout.headerLine + "\n");
    line_ = layout.dataLine;
    pending_.erase(0, layout.dataOffset);
    return true;
}

std::optional<TableText> ArrivingRows::next(const std::stop_token& stop) {
    constexpr std::size_t longestTitle = 64 << 10;
    while (!header_ && !closed_) {
        receive();
        const std::string start = pending_.substr(0, 512);
        const bool plain =
            !options_.encoding &&
            start.find_first_of(std::string_view("\0\3\x1F", 3)) == std::string::npos &&
            !start.starts_with('%') && !start.starts_with('@') && !start.starts_with("BZh");
        if (!plain || (!findHeader() && (closed_ || pending_.size() > longestTitle))) {
            closed_ = true;
            anyRows_ = true;
            header_ = "";
            return textOf(drained(std::string(standardInputName), descriptor_,
                                  std::exchange(pending_, {}), stop),
                          options_, {}, stop);
        }
    }
    while (!closed_ || !pending_.empty()) {
        const std::size_t whole = wholeLength(*options_.separator);
        piece_ = *header_ + pending_.substr(0, whole);
        const std::string_view rows = std::string_view(piece_).substr(header_->size());
        const std::size_t firstLine =
            std::exchange(line_, line_ + static_cast<std::size_t>(std::ranges::count(rows, '\n')));
        pending_.erase(0, whole);
        Layout header{.separator = *options_.separator,
                      .headerLine = std::string(trimmed(*header_)),
                      .names = {"", ""}};
        if (CellSplitter splitter(rows, header.separator); findRow(splitter, header)) {
            auto bytes = std::make_unique<ByteSource>(std::string(standardInputName),
                                                      std::string_view(piece_));
            bytes->startsWithHeader = *options_.header;
            bytes->parts = {{*options_.header ? 2U : 1U, bytes->name(), firstLine}};
            anyRows_ = true;
            return TableText{std::move(bytes), options_};
        }
        receive();
    }
    if (!std::exchange(anyRows_, true)) {
        return TableText{std::make_unique<ByteSource>(std::string(standardInputName),
                                                      std::string_view(*header_)),
                         options_};
    }
    return std::nullopt;
}

} // namespace fraudlens

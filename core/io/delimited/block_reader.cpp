#include "core/io/delimited/block_reader.h"

namespace fraudlens::reading {

BlockReader::BlockReader(const ByteSource& source, const Layout& layout, const ReadLimits& limits,
                         std::size_t blockBytes)
    : source_(source), stream_(source, layout.encoding), separator_(layout.separator),
      limits_(limits), blockBytes_(blockBytes), toSkip_(layout.dataOffset) {}

bool BlockReader::next(std::string& block) {
    constexpr std::size_t longestRow = std::size_t{256} << 20U;
    if (ended_) {
        return false;
    }
    std::size_t kept = carried_.size();
    block.resize(std::max(block.size(), kept));
    carried_.copy(block.data(), kept);
    for (;; kept = block.size()) {
        stream_.fill(block, kept, std::max(blockBytes_, kept));
        const std::size_t skipped = std::min(toSkip_, block.size());
        block.erase(0, skipped);
        toSkip_ -= skipped;
        if (stream_.ended()) {
            ended_ = true;
            return !block.empty();
        }
        if (const std::size_t whole = wholeRecords(block, separator_); whole > 0) {
            carried_.assign(block, whole);
            block.resize(whole);
            return true;
        }
        if (isPastLimits(block)) {
            ended_ = true;
            return true;
        }
        if (block.size() > longestRow) {
            source_.fail("a row is longer than the limit of 256 MiB.");
        }
    }
}

bool BlockReader::isPastLimits(std::string_view partialRecord) const {
    CellSplitter splitter(partialRecord, separator_, limits_);
    try {
        std::vector<std::string_view> cells;
        splitter.record(cells);
        return false;
    } catch (const LineFault& fault) {
        return fault.isFinal;
    }
}

} // namespace fraudlens::reading

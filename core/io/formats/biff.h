#pragma once

#include "core/io/formats/table_source.h"

#include <cstring>
#include <functional>
#include <span>
#include <vector>

namespace fraudlens::reading {

/// One record of an xls workbook, which is read from its start. Past its end all is zero.
class BiffRecord {
public:
    /// A long record goes on in further pieces. `codePage` is empty from Excel 97 on, which has
    /// Unicode.
    BiffRecord(std::uint16_t type, std::vector<std::string_view> pieces,
               const std::string& codePage)
        : type_(type), pieces_(std::move(pieces)), codePage_(codePage) {}

    [[nodiscard]] std::uint16_t type() const { return type_; }
    [[nodiscard]] bool ended() const;
    /// Of the piece that is being read.
    [[nodiscard]] std::size_t bytesLeft() const { return pieces_[piece_].size(); }

    template <class Value>
    Value take() {
        const std::string_view bytes = takeBytes(sizeof(Value));
        Value value{};
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }
    /// Text whose count of letters has been taken.
    std::string takeText(std::size_t letters);
    void skip(std::size_t bytes);

private:
    /// Fewer at the end of a piece.
    std::string_view takeBytes(std::size_t most);

    std::uint16_t type_;
    std::vector<std::string_view> pieces_;
    std::size_t piece_ = 0;
    const std::string& codePage_;
};

/// The records in a file's container; empty if it is damaged or holds no workbook.
[[nodiscard]] std::string workbookStream(const ByteSource& file);

/// Visits the records of the part that starts at `offset`, but not of the charts within it. False
/// if the part is cut off.
[[nodiscard]] bool visitRecords(std::string_view stream, std::size_t offset,
                                const std::string& codePage,
                                const std::function<void(BiffRecord&)>& visit);

} // namespace fraudlens::reading

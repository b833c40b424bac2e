#pragma once

#include "core/io/formats/table_source.h"

namespace fraudlens {

/// Cuts what comes down a pipe into small tables, each with the header and the rows that have
/// arrived since the last, so that they can be answered before the pipe closes.
class ArrivingRows {
public:
    /// `wanted` tell the header from a title.
    ArrivingRows(int descriptor, std::span<const ColumnSpec> wanted, ReadOptions options);

    /// Waits for at least one row. Nothing once the pipe has closed. What is no plain text, such as
    /// a workbook, comes whole.
    [[nodiscard]] std::optional<reading::TableText> next(const std::stop_token& stop);

private:
    /// Waits for some bytes, then takes all that are ready.
    void receive();
    [[nodiscard]] bool findHeader();
    [[nodiscard]] std::size_t wholeLength(char separator) const;

    int descriptor_;
    std::vector<ColumnSpec> wanted_;
    ReadOptions options_;
    std::string pending_;
    std::optional<std::string> header_;
    std::string piece_;
    std::size_t line_ = 1;
    bool closed_ = false;
    bool anyRows_ = false;
};

} // namespace fraudlens

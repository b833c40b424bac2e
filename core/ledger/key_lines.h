#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace fraudlens {

/// The lines of each value that stands in more than one, in the order of time; those without a time
/// last.
class KeyLines {
public:
    /// `times` may be empty.
    KeyLines(const Column& key, std::span<const double> times, const std::stop_token& stop);

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::span<const Row> operator[](std::size_t key) const {
        return std::span(lines_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<Row> lines_;
    std::vector<std::size_t> starts_{0};
};

/// Whether two cells are equal, or one is blank.
[[nodiscard]] bool cellsAgree(const Column& column, Row one, Row other);

} // namespace fraudlens

#include "core/base/grid.h"

#include <fmt/format.h>

#include <algorithm>

namespace fraudlens {

Grid transposed(const Grid& grid) {
    Grid turned(grid.empty() ? 0 : grid.front().size());
    for (const std::vector<std::string>& line : grid) {
        for (std::size_t column = 0; column < turned.size(); ++column) {
            turned[column].push_back(line[column]);
        }
    }
    return turned;
}

std::string gridText(const Grid& grid) {
    std::vector<std::ptrdiff_t> widths;
    for (const auto& line : grid) {
        widths.resize(std::max(widths.size(), line.size()));
        for (std::size_t column = 0; column < line.size(); ++column) {
            const auto letters = std::ranges::count_if(
                line[column], [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
            widths[column] = std::max(widths[column], letters);
        }
    }
    std::string text;
    for (const auto& line : grid) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            text += column == 0 ? fmt::format("{:<{}}", line[column], widths[column])
                                : fmt::format("  {:>{}}", line[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace fraudlens

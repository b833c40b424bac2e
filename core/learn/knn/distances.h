#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

/// Squared distances in `float`. They differ by rounding between instruction sets, so they only
/// rule rows out, with a margin; no score is computed from them.
namespace fraudlens::knn {

/// The most floats in one vector. Queries and boxes are padded with zeros to a multiple of it.
inline constexpr std::size_t vectorFloats = 16;

/// How many floats `scanPanel` may read past the end of a panel.
inline constexpr std::size_t panelOverrun = 4 * vectorFloats;

/// The points of one leaf, column by column.
struct Panel {
    const float* values = nullptr;
    std::size_t points = 0;
    std::size_t stride = 0; ///< From one column to the next.
    std::size_t columns = 0;
};

struct Hit {
    float distance;
    std::uint32_t point;
};

/// Writes the points within `reach` of `query` to `hits` and returns their number.
std::size_t scanPanel(const Panel& panel, const float* query, float reach, Hit* hits);

/// One of the queries that scan a panel together.
struct Scan {
    const float* query = nullptr;
    float reach = 0;
    Hit* next = nullptr; ///< Moves past the hits that are written.
};

inline constexpr std::size_t scansTogether = 4;

/// As `scanPanel` for each, in one reading of the panel.
void scanPanelTogether(const Panel& panel, std::span<Scan, scansTogether> scans);

/// One of a query's values, and another in its place.
struct Move {
    std::size_t column;
    float from;
    float to;
};

/// These two give the same on every instruction set. `distances` has room for the overrun.
void panelDistances(const Panel& panel, const float* query, float* distances);
/// As `scanPanel` for the moved query, given the distances from the unmoved one.
std::size_t scanMoved(const Panel& panel, const float* distances, std::span<const Move> moves,
                      float reach, Hit* hits);

/// To the nearest point of a box, given as its low corner and then its high corner.
[[nodiscard]] float boxDistance(const float* box, std::span<const float> query);

} // namespace fraudlens::knn

#pragma once

#include "core/workflow/setup.h"

#include <QColor>

namespace fraudlens {

/// Middle tones from colour-blind-safe palettes, which read on light and dark alike.
inline constexpr QColor positiveColour(0xE0, 0x66, 0x1A);
inline constexpr QColor negativeColour(0x3A, 0x8F, 0xCE);
inline constexpr QColor reviewColour(0xE6, 0x9F, 0x00);
inline constexpr QColor blockColour(0xC1, 0x27, 0x2D);
inline constexpr QColor neutralColour(0x8C, 0x8C, 0x8C);

struct EntryLook {
    QColor colour;
    Qt::PenStyle style = Qt::SolidLine;
};

/// An entry keeps the look of its place in the list. Those after the catalogue's are dashed.
[[nodiscard]] EntryLook entryLook(std::span<const ListedEntry> entries, std::string_view id);

/// `share` of the way from `from` to `to`.
[[nodiscard]] QColor blend(const QColor& from, const QColor& to, double share);

/// Of the line at this place among several.
[[nodiscard]] EntryLook lookAt(std::size_t place);

} // namespace fraudlens

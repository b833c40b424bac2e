#include "ui/common/colours.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

EntryLook lookAt(std::size_t place) {
    // From Okabe and Ito's, Tol's and IBM's palettes, in the catalogue's order. The models that
    // start ticked together lie far apart.
    static constexpr std::array<QRgb, 16> colours{
        0x785EF0, 0x0FA3A3, 0xE69F00, 0x8C613C, 0xCC79A7, 0x56B4E9, 0x009E73, 0x1479C0,
        0xD55E00, 0xC1272D, 0x6B8E23, 0x5D6D9E, 0x8C8C8C, 0xAA4499, 0x882255, 0x3F3FB5};
    if (place < colours.size()) {
        return {QColor(colours[place])};
    }
    return {QColor(colours[(place * 3 + 8) % colours.size()]), Qt::DashLine};
}

EntryLook entryLook(std::span<const ListedEntry> entries, std::string_view id) {
    return lookAt(static_cast<std::size_t>(
        std::ranges::find(entries, id, [](const ListedEntry& listed) { return listed.entry.id; }) -
        entries.begin()));
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace fraudlens

#include "ui/common/colours.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

EntryLook entryLook(std::span<const ListedEntry> entries, std::string_view id) {
    // From Okabe and Ito's, Tol's and IBM's palettes; the models ticked at first get Okabe and
    // Ito's.
    static constexpr std::array<QRgb, 14> colours{0x8C8C8C, 0xE69F00, 0x999933, 0x44AA99, 0xAA4499,
                                                  0xCC6677, 0xCC79A7, 0x56B4E9, 0x009E73, 0x1479C0,
                                                  0xD55E00, 0x785EF0, 0xDC267F, 0xA6761D};
    const auto place = static_cast<std::size_t>(
        std::ranges::find(entries, id, [](const ListedEntry& listed) { return listed.entry.id; }) -
        entries.begin());
    if (place < colours.size()) {
        return {QColor(colours[place])};
    }
    return {QColor(colours[(place * 3 + 12) % colours.size()]), Qt::DashLine};
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [&](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace fraudlens

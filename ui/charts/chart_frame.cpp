#include "ui/charts/chart_frame.h"

#include "ui/common/colours.h"

#include <QFontInfo>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

double shareAlong(double value, double low, double high) {
    const double share = (value / 2 - low / 2) / (high / 2 - low / 2);
    return std::isnan(share) ? 0.5 : std::clamp(share, 0.0, 1.0);
}

} // namespace

QColor ChartStyle::ink(const QColor& colour, bool faint) const {
    return blend(colour.isValid() ? colour : text, background, faint ? 0.76 : 0);
}

QColor ChartStyle::muted() const {
    return blend(text, background, 0.3);
}

QColor ChartStyle::grid() const {
    return blend(text, background, 0.9);
}

ChartStyle screenStyle(const QPalette& palette, const QFont& font, ChartUse use) {
    ChartStyle style{use, font, palette.base().color(), palette.text().color()};
    style.font.setPixelSize(QFontInfo(font).pixelSize() - (use == ChartUse::Thumbnail ? 2 : 1));
    return style;
}

ChartStyle exportStyle(QSizeF size, std::optional<double> textPoints) {
    ChartStyle style{.penScale = 1.5};
    style.font.setHintingPreference(QFont::PreferNoHinting);
    const double suiting = std::max(9.0, std::min(size.width() / 58, size.height() / 30));
    style.font.setPixelSize(qRound(textPoints ? *textPoints * exportUnitsPerInch / 72 : suiting));
    return style;
}

QPointF ChartFrame::pixel(PlotPoint point) const {
    return {plot.left() + plot.width() * shareAlong(point.x, low.x, high.x),
            plot.bottom() - plot.height() * shareAlong(point.y, low.y, high.y)};
}

PlotPoint ChartFrame::point(QPointF pixel) const {
    return {std::lerp(low.x, high.x, shareAlong(pixel.x(), plot.left(), plot.right())),
            std::lerp(low.y, high.y, shareAlong(pixel.y(), plot.bottom(), plot.top()))};
}

PlotPoint ChartFrame::unitsPerPixel() const {
    return {high.x / plot.width() - low.x / plot.width(),
            high.y / plot.height() - low.y / plot.height()};
}

PlotBox ChartFrame::box(double margin) const {
    const PlotPoint units = unitsPerPixel();
    return {{low.x - margin * units.x, low.y - margin * units.y},
            {high.x + margin * units.x, high.y + margin * units.y}};
}

} // namespace fraudlens

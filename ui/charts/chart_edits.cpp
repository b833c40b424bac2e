#include "ui/charts/chart_edits.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace fraudlens {
namespace {

void limitAxis(Axis& axis, const AxisLimits& limits) {
    if (limits.from) {
        axis.min = axis.scale.position(*limits.from);
    }
    if (limits.to) {
        axis.max = axis.scale.position(*limits.to);
    }
    const bool ascends = axis.min < axis.max && std::isfinite(axis.max - axis.min);
    if ((limits.from || limits.to) && !ascends) {
        throw InputError("An axis cannot run from " + formatNumber(axis.scale.value(axis.min)) +
                         " to " + formatNumber(axis.scale.value(axis.max)) +
                         ". Its first limit must be the lower.");
    }
}

/// Numbers the looks of a chart as they turn up, and gives each number its grey and its dashes.
/// Five patterns and four shades first repeat together after twenty lines.
class Greys {
public:
    void recolourLine(QColor& colour, Qt::PenStyle& style) {
        constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                                    Qt::DashDotDotLine};
        if (!colour.isValid()) {
            // A reference line, such as chance, stays out of the models' way.
            colour = grey(0xB4);
            style = Qt::SolidLine;
            return;
        }
        const std::size_t place = placeOf(colour, style);
        colour = grey(lineShades[place % lineShades.size()]);
        style = styles[place % styles.size()];
    }

    /// In the shade of the first line of its colour.
    void recolourPoint(QColor& colour) { recolour(colour, lineShades); }
    void recolourArea(QColor& colour) { recolour(colour, areaShades); }

private:
    using Shades = std::array<int, 4>;
    static constexpr Shades lineShades{0x00, 0x70, 0x28, 0x8C};
    static constexpr Shades areaShades{0xA8, 0x50, 0xD0, 0x7C};

    static QColor grey(int shade) { return {shade, shade, shade}; }

    std::size_t placeOf(const QColor& colour, std::optional<Qt::PenStyle> style) {
        const auto found = std::ranges::find_if(looks_, [&](const auto& look) {
            return look.first == colour && look.second == style.value_or(look.second);
        });
        const auto place = static_cast<std::size_t>(found - looks_.begin());
        if (place == looks_.size()) {
            looks_.emplace_back(colour, style.value_or(Qt::SolidLine));
        }
        return place;
    }

    void recolour(QColor& colour, const Shades& shades) {
        if (colour.isValid()) {
            colour = grey(shades[placeOf(colour, std::nullopt) % shades.size()]);
        }
    }

    std::vector<std::pair<QColor, Qt::PenStyle>> looks_;
};

void makeGreyscale(ChartSpec& spec) {
    Greys greys;
    for (LegendEntry& entry : spec.legend) {
        if (entry.key == LegendEntry::Key::Block) {
            greys.recolourArea(entry.colour);
        } else if (entry.key == LegendEntry::Key::Line && !spec.lines.empty()) {
            greys.recolourLine(entry.colour, entry.style);
        } else {
            greys.recolourPoint(entry.colour);
        }
    }
    for (Line& line : spec.lines) {
        if (line.filled) {
            greys.recolourArea(line.colour);
        } else {
            greys.recolourLine(line.colour, line.style);
        }
    }
    for (Band& band : spec.bands) {
        band.colour = Qt::darkGray;
    }
    for (Bar& bar : spec.bars) {
        greys.recolourArea(bar.colour);
    }
    for (Block& block : spec.blocks) {
        greys.recolourArea(block.colour);
    }
    for (BoxedText& boxed : spec.boxedTexts) {
        greys.recolourArea(boxed.colour);
    }
    for (Stroke& stroke : spec.strokes) {
        greys.recolourPoint(stroke.colour);
    }
    for (Cloud& cloud : spec.clouds) {
        greys.recolourPoint(cloud.colour);
    }
    for (Cells& cells : spec.cells) {
        for (QRgb& colour : cells.colours) {
            colour = qRgba(qGray(colour), qGray(colour), qGray(colour), qAlpha(colour));
        }
    }
    for (Diamond& diamond : spec.diamonds) {
        greys.recolourPoint(diamond.colour);
    }
    if (spec.marker) {
        greys.recolourPoint(spec.marker->colour);
        for (Zone& zone : spec.marker->zones) {
            const int grey = qGray(zone.colour.rgb());
            zone.colour = zone.colour.isValid() ? QColor(grey, grey, grey) : QColor();
        }
    }
}

} // namespace

bool takesLimits(const ChartSpec& spec) {
    return spec.x.names.empty() && spec.y.names.empty() && spec.x.format != Axis::Format::Date &&
           spec.y.format != Axis::Format::Hidden;
}

ChartSpec edited(ChartSpec spec, const ChartEdits& edits) {
    spec.title = edits.title.value_or(spec.title);
    if (edits.footnote) {
        spec.caption = *edits.footnote;
        for (Band& band : spec.bands) {
            band.caption.clear();
        }
    }
    if (edits.withoutBand) {
        spec.bands.clear();
    }
    if (takesLimits(spec)) {
        limitAxis(spec.x, edits.x);
        limitAxis(spec.y, edits.y);
    }
    if (spec.marker) {
        const double x = spec.marker->x;
        const double y = spec.marker->y.value_or(spec.y.min);
        const bool cutOff = (edits.x.from && x < spec.x.min) || (edits.x.to && x > spec.x.max) ||
                            y < spec.y.min || y > spec.y.max;
        if (edits.withoutMarker || cutOff) {
            spec.marker.reset();
        }
    }
    if (edits.greyscale) {
        makeGreyscale(spec);
    }
    return spec;
}

} // namespace fraudlens

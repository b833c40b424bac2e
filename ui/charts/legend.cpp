#include "ui/charts/legend.h"

#include <QPainter>

#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

constexpr int legendFlags = Qt::AlignTop | Qt::TextWordWrap;

struct LegendLayout {
    std::vector<QRectF> cells; ///< From the top left, each with its key.
    QSizeF size;
    double keyWidth = 0;
};

LegendLayout arrangeLegend(std::span<const LegendEntry> entries, const QFont& font, double width) {
    const QFontMetricsF metrics(font);
    LegendLayout layout{.keyWidth = 1.7 * metrics.height()};
    std::vector<QSizeF> sizes;
    for (const LegendEntry& entry : entries) {
        const QRectF text =
            metrics.boundingRect({0, 0, width - layout.keyWidth - 2, 0}, legendFlags, entry.text);
        sizes.emplace_back(layout.keyWidth + text.width() + 2, text.height() + 1);
    }
    for (std::size_t rows = 1; rows <= entries.size(); ++rows) {
        layout.cells.clear();
        QRectF all;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const QPointF corner = index % rows != 0 ? layout.cells.back().bottomLeft()
                                   : index == 0      ? QPointF()
                                                     : QPointF(all.right() + metrics.height(), 0);
            all |= layout.cells.emplace_back(corner, sizes[index]);
        }
        layout.size = all.size();
        if (all.width() <= width) {
            break;
        }
    }
    return layout;
}

void paintKey(QPainter& painter, const QRectF& box, const LegendEntry& entry,
              const ChartStyle& style) {
    const QColor colour = style.ink(entry.colour);
    const double middle = box.center().y();
    if (entry.key == LegendEntry::Key::Line) {
        painter.setPen(QPen(colour, 2, entry.style, Qt::FlatCap));
        painter.drawLine(QLineF(box.left(), middle, box.right(), middle));
    } else if (entry.key == LegendEntry::Key::Block) {
        painter.fillRect(box.adjusted(3, box.height() / 5, -3, -box.height() / 5), colour);
    } else if (entry.key == LegendEntry::Key::Diamond) {
        paintDiamond(painter, box.center(), colour, style);
    } else {
        paintRing(painter, box.center(), box.height() / 3, colour, style);
    }
}

} // namespace

double paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendEntry> entries,
                   const ChartStyle& style) {
    QFont font = style.font;
    LegendLayout layout = arrangeLegend(entries, font, area.width());
    while ((layout.size.height() > 0.42 * area.height() || layout.size.width() > area.width()) &&
           font.pixelSize() > 7) {
        font.setPixelSize(font.pixelSize() - 1);
        layout = arrangeLegend(entries, font, area.width());
    }
    painter.setFont(font);
    const QPointF corner(area.center().x() - layout.size.width() / 2,
                         area.bottom() - layout.size.height());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const QRectF cell = layout.cells[index].translated(corner);
        paintKey(painter,
                 {cell.topLeft(), QSizeF(layout.keyWidth - 5, QFontMetricsF(font).height())},
                 entries[index], style);
        painter.setPen(style.text);
        painter.drawText(cell.adjusted(layout.keyWidth, 0, 0, 0), legendFlags | Qt::TextDontClip,
                         entries[index].text);
    }
    painter.setFont(style.font);
    return layout.size.height();
}

void paintDiamond(QPainter& painter, QPointF centre, const QColor& colour,
                  const ChartStyle& style) {
    const double reach = style.font.pixelSize() / 3.0;
    painter.setPen(QPen(colour, reach / 2.5));
    painter.setBrush(style.background);
    painter.drawPolygon(
        QPolygonF({{-reach, 0}, {0, -reach}, {reach, 0}, {0, reach}}).translated(centre));
}

void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour,
               const ChartStyle& style) {
    painter.setPen(QPen(style.text, radius / 3.5));
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

} // namespace fraudlens

#include "ui/charts/legend.h"

#include "ui/charts/chart_text.h"
#include "ui/charts/series.h"

#include <QChart>
#include <QFontMetrics>
#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <QScatterSeries>

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

namespace fraudlens {
namespace {

/// What QtCharts puts around an entry's key and label.
constexpr QSizeF entryPadding(13, 6);

/// The room that entries take, as QtCharts lets them flow down columns of this height.
QSizeF flowSize(std::span<const QSizeF> entries, double columnHeight) {
    QRectF all;
    QPointF corner;
    for (const QSizeF& entry : entries) {
        all |= QRectF(corner, entry);
        corner.ry() += entry.height();
        if (corner.y() + entry.height() > columnHeight) {
            corner = {all.right(), 0};
        }
    }
    return all.size();
}

/// A series without points, which only lends the legend its look.
QXYSeries* makeKey(const LegendEntry& entry, const ChartStyle& style) {
    const QColor colour = style.ink(entry.colour);
    if (entry.key == LegendEntry::Key::Line) {
        auto* line = new QLineSeries;
        // Dashes grow with the pen, and two must fit in a small key.
        const double width = std::min(2 * style.penScale, style.font.pixelSize() / 6.0);
        line->setPen(QPen(colour, width, entry.style, Qt::FlatCap));
        return line;
    }
    if (entry.key == LegendEntry::Key::Diamond) {
        return makeDiamonds(colour, style);
    }
    auto* shape = new QScatterSeries;
    shape->setMarkerSize(qRound(0.8 * style.font.pixelSize()));
    shape->setBrush(colour);
    if (entry.key == LegendEntry::Key::Block) {
        shape->setMarkerShape(QScatterSeries::MarkerShapeRectangle);
        shape->setPen(QPen(colour, 1));
    } else {
        shape->setPen(QPen(style.text, shape->markerSize() / 7));
    }
    return shape;
}

} // namespace

Legend::Legend(std::vector<LegendEntry> entries, const ChartStyle& style, const QRectF& room)
    : entries_(std::move(entries)), style_(style), room_(room) {
    constexpr double mostOfRoom = 0.45;
    const double smallest = 7 * style.penScale;
    arrange();
    while (size_.height() > mostOfRoom * room.height() && style_.font.pixelSize() > smallest) {
        style_.font.setPixelSize(style_.font.pixelSize() - 1);
        arrange();
    }
}

/// QtCharts makes a line's key three quarters as long as its font is high: too short to show
/// dashes. So the key gets a large font, and the label names its own size.
QFont Legend::lineKeyFont() const {
    const bool dotted = std::ranges::any_of(
        entries_, [](const LegendEntry& entry) { return entry.style > Qt::DashLine; });
    return withPixelSize(style_.font, (dotted ? 3.6 : 1.9) * style_.font.pixelSize());
}

void Legend::arrange() {
    const bool hasLines =
        std::ranges::count(entries_, LegendEntry::Key::Line, &LegendEntry::key) > 0;
    const double keyWidth =
        hasLines ? 0.75 * QFontMetrics(lineKeyFont()).height() : style_.font.pixelSize();
    const double textWidth = room_.width() - keyWidth - entryPadding.width() - 3;
    labels_.clear();
    std::vector<QSizeF> sizes;
    double lowest = std::numeric_limits<double>::max();
    double tallest = 0;
    for (const LegendEntry& entry : entries_) {
        labels_.push_back(labelHtml(wrapText(entry.text, style_.font, textWidth), style_.font));
        sizes.push_back(labelSize(labels_.back(), style_.font) + entryPadding +
                        QSizeF(keyWidth, 0));
        lowest = std::min(lowest, sizes.back().height());
        tallest = std::max(tallest, sizes.back().height());
    }
    // Half an entry to spare, so that rounding never decides where a column ends.
    for (columnHeight_ = tallest + lowest / 2; !sizes.empty(); columnHeight_ += lowest) {
        size_ = flowSize(sizes, columnHeight_);
        if (size_.width() <= room_.width() || columnHeight_ > sizes.size() * tallest) {
            break;
        }
    }
}

void Legend::addTo(QChart& chart) const {
    QLegend& legend = *chart.legend();
    if (entries_.empty()) {
        return;
    }
    legend.show();
    for (QLegendMarker* marker : legend.markers()) {
        marker->setVisible(false);
    }
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        QXYSeries* key = makeKey(entries_[place], style_);
        key->setName(labels_[place]);
        chart.addSeries(key);
        QLegendMarker* marker = legend.markers(key).front();
        marker->setFont(lineKeyFont());
        marker->setLabelBrush(style_.text);
        marker->setShape(QLegend::MarkerShapeFromSeries);
    }
    legend.setAlignment(Qt::AlignLeft);
    legend.setFlag(QGraphicsItem::ItemClipsChildrenToShape, false);
    legend.layout()->setContentsMargins(0, 0, 0, 0);
    legend.setMinimumSize(1, 1);
    legend.setGeometry(room_.center().x() - size_.width() / 2, room_.bottom() - size_.height(),
                       room_.width() + entryPadding.width(), columnHeight_);
    legend.layout()->activate();
}

} // namespace fraudlens

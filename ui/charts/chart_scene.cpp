#include "ui/charts/chart_scene.h"

#include "ui/charts/axes.h"
#include "ui/charts/cells_item.h"
#include "ui/charts/chart_text.h"
#include "ui/charts/legend.h"

#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsSimpleTextItem>
#include <QPainter>
#include <algorithm>

namespace fraudlens {
namespace {

std::vector<LegendEntry> legendEntries(const ChartSpec& spec, ChartUse use) {
    if (use == ChartUse::Thumbnail) {
        return {};
    }
    std::vector<LegendEntry> entries = spec.legend;
    if (use == ChartUse::Export && spec.marker && !spec.marker->label.isEmpty()) {
        entries.push_back({spec.marker->label, spec.marker->colour, Qt::DashLine,
                           spec.marker->y ? LegendEntry::Key::Ring : LegendEntry::Key::Line});
    }
    return entries;
}

void paintZone(QPainter& painter, const ChartFrame& frame, const Zone& zone,
               const ChartStyle& style) {
    const QRectF box =
        QRectF(frame.pixel({zone.from, frame.high.y}), frame.pixel({zone.to, frame.low.y}))
            .normalized();
    painter.save();
    if (QColor tint = zone.colour; tint.isValid()) {
        tint.setAlphaF(0.08F);
        painter.fillRect(box, tint);
    }
    if (const QFontMetricsF metrics(style.font);
        metrics.horizontalAdvance(zone.name) + 4 <= box.width()) {
        painter.setFont(style.font);
        painter.setPen(style.text);
        // Above the line of chance and the curves' tails.
        painter.drawText(box.adjusted(0, 0, 0, -2.5 * metrics.height()),
                         Qt::AlignHCenter | Qt::AlignBottom, zone.name);
    }
    painter.restore();
}

} // namespace

ChartScene::ChartScene(const ChartSpec& spec, const ChartStyle& style, const QSizeF& size,
                       QObject* parent)
    : QGraphicsScene(QRectF({0, 0}, size), parent), spec_(spec) {
    setItemIndexMethod(NoIndex);
    setBackgroundBrush(style.background);
    auto* chart = new QChart;
    addItem(chart);
    const QRectF room =
        style.use == ChartUse::Export ? addTitleAndFootnote(spec, style) : sceneRect();
    build(*chart, style, room);
    addNotes(spec, style, room);
    for (const BoxedText& boxed : spec.boxedTexts) {
        addBoxedText(boxed, style);
    }
}

void ChartScene::build(QChart& chart, const ChartStyle& style, const QRectF& room) {
    chart.setBackgroundVisible(false);
    chart.setMargins({});
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    chart.legend()->detachFromChart();
    chart.legend()->hide();
    chart.setGeometry(chart.scene()->sceneRect());

    const Legend legend(legendEntries(spec_, style.use), style, room);
    const Axes axes(chart, spec_, style, room.adjusted(0, 0, 0, -legend.height()));
    for (const Cells& cells : spec_.cells) {
        new CellsItem(cells, axes.frame(), &chart);
    }
    refillLine_ = addSeries(axes, spec_, style);
    legend.addTo(chart);
    chart.layout()->activate();
    axes.hideBorder();
    frame_ = axes.frame();
}

bool ChartScene::refill(const ChartSpec& spec) {
    ChartSpec same = spec;
    same.caption = spec_.caption;
    for (std::size_t place = 0; place < std::min(same.lines.size(), spec_.lines.size()); ++place) {
        if (same.lines[place].filled) {
            same.lines[place].points = spec_.lines[place].points;
        }
    }
    if (same != spec_) {
        return false;
    }
    for (std::size_t place = 0; place < spec.lines.size(); ++place) {
        if (spec.lines[place] != spec_.lines[place]) {
            refillLine_(place, spec.lines[place].points);
        }
    }
    spec_ = spec;
    return true;
}

QGraphicsItem* ChartScene::addWords(const QString& text, const QFont& font, const QColor& colour) {
    QGraphicsSimpleTextItem* item = addSimpleText(text, font);
    item->setBrush(colour);
    return item;
}

QRectF ChartScene::addTitleAndFootnote(const ChartSpec& spec, const ChartStyle& style) {
    const double pixels = style.font.pixelSize();
    const double gap = 0.4 * pixels;
    QRectF room = sceneRect().adjusted(pixels, 2 * gap, -pixels, -2 * gap);
    const auto addWrapped = [&](const QString& text, const QFont& font, const QColor& colour) {
        return addWords(wrapText(text, font, room.width()).join('\n'), font, colour);
    };
    if (!spec.title.isEmpty()) {
        QFont font = withPixelSize(style.font, 1.35 * pixels);
        font.setBold(true);
        QGraphicsItem* title = addWrapped(spec.title, font, style.text);
        title->setPos(room.topLeft());
        room.setTop(title->sceneBoundingRect().bottom() + gap);
    }
    if (const QString text = spec.footnote(); !text.isEmpty()) {
        QGraphicsItem* footnote =
            addWrapped(text, withPixelSize(style.font, 0.87 * pixels), style.muted());
        footnote->setPos(room.left(), room.bottom() - footnote->boundingRect().height());
        room.setBottom(footnote->y() - gap);
    }
    return room;
}

void ChartScene::addNotes(const ChartSpec& spec, const ChartStyle& style, const QRectF& room) {
    const QFontMetricsF metrics(style.font);
    const double gap = metrics.height() / 3;
    for (const Note& note : spec.notes) {
        const QPointF at = frame_.pixel(note.at);
        const double width = metrics.horizontalAdvance(note.text);

        const bool fitsBeside = at.x() + gap + width <= room.right();
        const bool onBar = !fitsBeside && at.x() - gap - width >= frame_.pixel({0, note.at.y}).x();
        addWords(note.text, style.font, onBar ? QColor(Qt::white) : style.text)
            ->setPos(onBar ? at.x() - gap - width : std::min(at.x() + gap, room.right() - width),
                     at.y() + metrics.capHeight() / 2 - metrics.ascent());
    }
}

void ChartScene::addBoxedText(const BoxedText& boxed, const ChartStyle& style) {
    const QRectF box =
        QRectF(frame_.pixel(boxed.box.low), frame_.pixel(boxed.box.high)).normalized();
    const double width = std::max(box.width() - 4, 1.0);
    QFont font = style.font;
    if (const QFontMetricsF whole(font);
        boxed.isFigure &&
        (whole.horizontalAdvance(boxed.text) > width + 2 || whole.ascent() > box.height())) {
        return;
    }
    QStringList lines =
        boxed.isFigure ? QStringList{boxed.text} : wrapText(boxed.text, font, width);
    const auto height = [&] { return QFontMetricsF(font).height() * lines.size(); };
    while (!boxed.isFigure && height() > box.height() && font.pixelSize() > 1) {
        font.setPixelSize(font.pixelSize() - 1);
        lines = wrapText(boxed.text, font, width);
    }
    const QFontMetricsF metrics(font);
    double top = box.center().y() - height() / 2;
    for (const QString& line : lines) {
        addWords(line, font, style.text)
            ->setPos(box.center().x() - metrics.horizontalAdvance(line) / 2, top);
        top += metrics.height();
    }
}

void ChartScene::paint(QPainter& painter) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    render(&painter, sceneRect(), sceneRect());
}

void paintMarker(QPainter& painter, const ChartFrame& frame, const Marker& marker,
                 const ChartStyle& style) {
    for (const Zone& zone : marker.zones) {
        paintZone(painter, frame, zone, style);
    }
    if (marker.second) {
        paintMarker(painter, frame,
                    {marker.second->x, marker.y ? std::optional(marker.second->y) : std::nullopt,
                     marker.zones.front().colour},
                    style);
    }
    if (marker.y && !frame.box().contains({marker.x, *marker.y})) {
        return;
    }
    const QPointF at = frame.pixel({marker.x, marker.y.value_or(frame.high.y)});
    const double radius = style.font.pixelSize() * (marker.y ? 0.5 : 0.35);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(style.text, (marker.y ? 0.7 : 1.4) * style.penScale,
                        marker.y ? Qt::DotLine : Qt::DashLine));
    painter.drawLine(QLineF(at, {at.x(), frame.plot.bottom()}));
    if (marker.y) {
        painter.drawLine(QLineF(at, {frame.plot.left(), at.y()}));
    }
    painter.setPen(QPen(style.text, radius / 3.5));
    painter.setBrush(style.ink(marker.colour));
    painter.drawEllipse(marker.y ? at : at + QPointF(0, radius), radius, radius);
    painter.restore();
}

} // namespace fraudlens

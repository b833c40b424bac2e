#include "ui/charts/chart_painter.h"

#include "ui/charts/legend.h"
#include "ui/charts/series_layer.h"
#include "ui/charts/ticks.h"

#include <QPainter>

namespace fraudlens {
namespace {

/// Takes each part's room from the edges of the area, and gives the plot what is left.
class ChartPainting {
public:
    ChartPainting(QPainter& painter, const QRectF& area, const ChartSpec& spec,
                  const ChartStyle& style)
        : painter_(painter), spec_(spec), style_(style), metrics_(style.font),
          line_(metrics_.height()), gap_(line_ / 3), room_(area) {}

    ChartFrame paint() {
        painter_.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
        painter_.fillRect(room_, style_.background);
        std::vector<LegendEntry> legend = spec_.legend;
        if (style_.use == ChartUse::Export) {
            room_.adjust(line_, 2 * gap_, -line_, -2 * gap_);
            paintTitleAndCaption();
            if (spec_.marker && !spec_.marker->label.isEmpty()) {
                legend.push_back(
                    {spec_.marker->label, spec_.marker->colour, Qt::DashLine,
                     spec_.marker->y ? LegendEntry::Key::Ring : LegendEntry::Key::Line});
            }
        }
        painter_.setFont(style_.font);
        if (style_.use != ChartUse::Thumbnail && !legend.empty()) {
            room_.adjust(0, 0, 0, -paintLegend(painter_, room_, legend, style_) - gap_);
        }
        paintAxes();
        paintContent();
        return frame_;
    }

private:
    void paintTitleAndCaption() {
        const auto paintWrapped = [&](const QString& text, const QFont& font, int edge) {
            painter_.setFont(font);
            QRectF taken;
            painter_.drawText(room_, edge | Qt::TextWordWrap | Qt::TextDontClip, text, &taken);
            return text.isEmpty() ? 0 : taken.height() + gap_;
        };
        QFont title = style_.font;
        title.setPixelSize(qRound(style_.font.pixelSize() * 1.35));
        title.setBold(true);
        painter_.setPen(style_.text);
        room_.adjust(0, paintWrapped(spec_.title, title, Qt::AlignTop), 0, 0);
        QFont caption = style_.font;
        caption.setPixelSize(qRound(style_.font.pixelSize() * 0.85));
        painter_.setPen(style_.muted());
        room_.adjust(0, 0, 0, -paintWrapped(spec_.caption, caption, Qt::AlignBottom));
    }

    void paintAxes() {
        const bool titled = style_.use != ChartUse::Thumbnail;
        const double left = titled && !spec_.y.title.isEmpty() ? line_ + gap_ : 0;
        const double bottom = titled && !spec_.x.title.isEmpty() ? line_ : 0;
        const double xLabels = spec_.x.format == Axis::Format::Hidden ? gap_ : line_ + gap_;
        QRectF plot = room_.adjusted(left, line_ / 2, -line_ / 2, -bottom - xLabels);
        const std::vector<Tick> yTicks = makeTicks(spec_.y, plot.height() / (3.2 * line_));
        double widest = 0;
        for (const Tick& tick : yTicks) {
            widest = std::max(widest, metrics_.horizontalAdvance(tick.label) + 1);
        }
        const double most = (style_.use == ChartUse::Thumbnail ? 0.5 : 0.64) * plot.width();
        const double shrink = std::clamp(most / std::max(widest, 1.0), 0.8, 1.0);
        widest = std::min(widest, most);
        plot.adjust(widest + gap_, 0, 0, 0);
        plot.setSize(plot.size().expandedTo({1, 1}));
        frame_ = {plot, {spec_.x.min, spec_.y.min}, {spec_.x.max, spec_.y.max}};

        paintYTicks(yTicks, widest, shrink);
        paintXTicks();
        painter_.setPen(QPen(style_.ink({}, true), 1));
        painter_.drawLine(QLineF(plot.bottomLeft(), plot.bottomRight()));
        painter_.setPen(style_.text);
        if (bottom > 0) {
            paintCentred(spec_.x.title, plot.center().x(), room_.bottom() - line_);
        }
        if (left > 0) {
            const double length = plot.height() + line_;
            painter_.save();
            painter_.translate(room_.left(), plot.center().y());
            painter_.rotate(-90);
            painter_.drawText(QRectF(-length / 2, 0, length, line_),
                              Qt::AlignCenter | Qt::TextDontClip,
                              metrics_.elidedText(spec_.y.title, Qt::ElideRight, length));
            painter_.restore();
        }
    }

    /// Returns the text's right edge, or draws nothing if it would start before `from`.
    double paintCentred(const QString& full, double centre, double top, double from = -1e9) {
        const QString text = metrics_.elidedText(full, Qt::ElideRight, room_.width());
        const double width = metrics_.horizontalAdvance(text);
        const double leftmost =
            std::max(room_.left(), std::min(frame_.plot.left() - gap_, room_.right() - width));
        const double start =
            std::max(leftmost, std::min(centre - width / 2, room_.right() - width));
        if (start < from) {
            return from - gap_;
        }
        painter_.drawText(QPointF(start, top + metrics_.ascent()), text);
        return start + width;
    }

    void paintXTicks() {
        const QRectF& plot = frame_.plot;
        const double spacing = (spec_.x.format == Axis::Format::Date ? 7 : 4.5) * line_;
        double taken = -1e9;
        for (const Tick& tick : makeTicks(spec_.x, plot.width() / spacing)) {
            const double x = frame_.pixel({tick.position, 0}).x();
            if (spec_.x.names.empty()) {
                painter_.setPen(QPen(style_.grid(), 1));
                painter_.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
            }
            painter_.setPen(style_.muted());
            taken = paintCentred(tick.label, x, plot.bottom() + gap_ / 2, taken + gap_);
        }
    }

    void paintYTicks(std::span<const Tick> ticks, double width, double shrink) {
        const QRectF& plot = frame_.plot;
        const bool named = !spec_.y.names.empty();
        const double pitch = plot.height() / std::max<double>(ticks.size(), 1);
        QFont font = style_.font;
        if (named) {
            font.setPixelSize(std::min(static_cast<int>(shrink * font.pixelSize()),
                                       std::max(6, static_cast<int>(pitch) - 1)));
        }
        painter_.setFont(font);
        const QFontMetricsF metrics(font);
        for (const Tick& tick : ticks) {
            const double y = frame_.pixel({0, tick.position}).y();
            if (!named) {
                painter_.setPen(QPen(style_.grid(), 1));
                painter_.drawLine(QLineF(plot.left(), y, plot.right(), y));
            }
            constexpr int flags = Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip;
            const QRectF box(plot.left() - gap_ - width, y - pitch / 2, width, pitch);
            const QRectF wrapped = metrics.boundingRect(box, flags | Qt::TextWordWrap, tick.label);
            const bool fits = wrapped.height() <= pitch && wrapped.width() <= width;
            painter_.setPen(named ? style_.text : style_.muted());
            painter_.drawText(box, fits ? flags | Qt::TextWordWrap : flags,
                              fits ? tick.label
                                   : metrics.elidedText(tick.label, Qt::ElideMiddle, width));
        }
        painter_.setFont(style_.font);
    }

    void paintContent() {
        for (const Block& block : spec_.blocks) {
            QRectF box = QRectF(frame_.pixel(block.from), frame_.pixel(block.to)).normalized();
            const double thickest = 1.8 * line_;
            if (!spec_.y.names.empty() && box.height() > thickest) {
                box = {box.left(), box.center().y() - thickest / 2, box.width(), thickest};
            }
            painter_.fillRect(box, style_.ink(block.colour, block.faint));
        }
        paintSeries(painter_, frame_, spec_, style_);
        for (const Stroke& stroke : spec_.strokes) {
            painter_.setPen(
                QPen(style_.ink(stroke.colour), stroke.width, Qt::SolidLine, Qt::FlatCap));
            painter_.drawLine(frame_.pixel(stroke.from), frame_.pixel(stroke.to));
        }
        for (const Diamond& diamond : spec_.diamonds) {
            paintDiamond(painter_, frame_.pixel(diamond.at), style_.ink(diamond.colour), style_);
        }
        for (const Note& note : spec_.notes) {
            const QPointF at = frame_.pixel(note.at);
            const double width = metrics_.horizontalAdvance(note.text);
            const bool inside = at.x() + gap_ + width > room_.right();
            painter_.setPen(inside ? QColor(Qt::white) : style_.text);
            painter_.drawText(QPointF(inside ? at.x() - gap_ - width : at.x() + gap_,
                                      at.y() + metrics_.capHeight() / 2),
                              note.text);
        }
    }

    QPainter& painter_;
    const ChartSpec& spec_;
    const ChartStyle& style_;
    QFontMetricsF metrics_;
    double line_;
    double gap_;
    QRectF room_;
    ChartFrame frame_;
};

} // namespace

ChartFrame paintChart(QPainter& painter, const QRectF& area, const ChartSpec& spec,
                      const ChartStyle& style) {
    painter.save();
    const ChartFrame frame = ChartPainting(painter, area, spec, style).paint();
    painter.restore();
    return frame;
}

void paintMarker(QPainter& painter, const ChartFrame& frame, const Marker& marker,
                 const ChartStyle& style) {
    const QPointF at = frame.pixel({marker.x, marker.y.value_or(frame.high.y)});
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(style.text, marker.y ? 0.7 : 1.4, marker.y ? Qt::DotLine : Qt::DashLine));
    painter.drawLine(QLineF(at, {at.x(), frame.plot.bottom()}));
    if (marker.y) {
        painter.drawLine(QLineF(at, {frame.plot.left(), at.y()}));
    }
    paintRing(painter, at, style.font.pixelSize() * (marker.y ? 0.5 : 0.35),
              style.ink(marker.colour), style);
    painter.restore();
}

} // namespace fraudlens

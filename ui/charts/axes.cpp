#include "ui/charts/axes.h"

#include "ui/charts/chart_text.h"
#include "ui/charts/ticks.h"

#include <QAbstractSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLineItem>
#include <QGraphicsScene>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace fraudlens {
namespace {

/// What QtCharts leaves between an axis and its labels, and around its title.
constexpr double labelPadding = 5;
constexpr double titlePadding = 4;

/// QtCharts cuts at the plot's edge, so the range reaches a little further than the axis: a curve
/// along its end stays whole.
std::pair<double, double> paddedRange(const Axis& axis, double length, double padding) {
    constexpr double largest = std::numeric_limits<double>::max();
    const double half = axis.max / 2 - axis.min / 2;
    const double extra = half > 0 ? half * (2 * padding / std::max(length - 2 * padding, padding))
                                  : std::max(0.5, std::abs(axis.min) / 2);
    return {std::max(axis.min - extra, -largest), std::min(axis.max + extra, largest)};
}

/// QtCharts takes a tiny range for none at all, and overflows on a huge one.
double rescaling(double low, double high) {
    const int exponent = std::ilogb(high / 2 - low / 2);
    return exponent > -30 && exponent < 300 ? 1 : std::ldexp(1, -std::max(exponent, -1000));
}

bool isUnlabelled(const Axis& axis) {
    return axis.format == Axis::Format::Hidden && axis.names.empty();
}

/// Wrapped if there is the height for it, or else cut in the middle.
QStringList fitName(const QString& name, const QFont& font, const QSizeF& room) {
    const QFontMetricsF metrics(font);
    QStringList lines = wrapText(name, font, room.width());
    if (lines.size() > 1 &&
        (lines.size() * metrics.height() > room.height() || lines.join(' ') != name)) {
        return {metrics.elidedText(name, Qt::ElideMiddle, room.width())};
    }
    return lines;
}

} // namespace

Axes::Axes(QChart& chart, const ChartSpec& spec, const ChartStyle& style, const QRectF& room)
    : chart_(chart), spec_(spec), style_(style), room_(room) {
    const double line = QFontMetricsF(style.font).height();
    const auto titleRoom = [&](const Axis& axis) {
        if (style.use == ChartUse::Thumbnail || axis.title.isEmpty()) {
            return 0.0;
        }
        return line + titlePadding + (isUnlabelled(axis) ? labelPadding + 4 : 2);
    };
    const double xLabels = isUnlabelled(spec.x) ? 1 : line + labelPadding;
    const double top = spec.y.names.empty() && !isUnlabelled(spec.y) ? line / 2 : 1;
    setPlot(room.adjusted(titleRoom(spec.y), top, -line / 3, -titleRoom(spec.x) - xLabels));
    QFont yFont = style.font;
    std::vector<Label> yLabels = fitYLabels(yFont);
    std::vector<Label> xLabelled = fitXLabels();
    factor_ = {rescaling(frame_.low.x, frame_.high.x),
               spec.y.names.empty() ? rescaling(frame_.low.y, frame_.high.y) : -1};
    chart.setPlotArea(frame_.plot);
    x_ = addAxis(Qt::Horizontal, std::move(xLabelled), style.font);
    y_ = addAxis(Qt::Vertical, std::move(yLabels), yFont);
}

void Axes::setPlot(const QRectF& plot) {
    const double padding =
        spec_.diamonds.empty() ? 2 * style_.penScale : 0.6 * style_.font.pixelSize();
    frame_.plot = QRectF(plot.topLeft().toPoint(), plot.size().toSize().expandedTo({1, 1}));
    std::tie(frame_.low.x, frame_.high.x) = paddedRange(spec_.x, frame_.plot.width(), padding);
    std::tie(frame_.low.y, frame_.high.y) = paddedRange(spec_.y, frame_.plot.height(), padding);
}

std::vector<Axes::Label> Axes::fitYLabels(QFont& font) {
    const QRectF plot = frame_.plot;
    const QFontMetricsF metrics(font);
    const std::vector<Tick> ticks = makeTicks(spec_.y, plot.height() / (3.2 * metrics.height()));
    if (ticks.empty()) {
        return {};
    }
    double widest = 1;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(tick.label) + 1);
    }
    const double most = (style_.use == ChartUse::Thumbnail ? 0.5 : 0.64) * plot.width();
    const QSizeF each(std::min(widest, most), plot.height() / ticks.size());
    const bool named = !spec_.y.names.empty();
    if (named) {
        const double narrowed = std::clamp(most / widest, 0.8, 1.0) * font.pixelSize();
        const double lowered = std::max(6 * style_.penScale, each.height() - 1);
        font = withPixelSize(font, std::floor(std::min(narrowed, lowered)));
    }
    std::vector<Label> labels;
    labels.reserve(ticks.size());
    for (const Tick& tick : ticks) {
        const QStringList lines = named ? fitName(tick.label, font, each) : QStringList{tick.label};
        labels.push_back({tick.position, labelHtml(lines, font, Qt::AlignRight)});
    }
    setPlot(plot.adjusted((named ? each.width() : widest) + labelPadding, 0, 0, 0));
    return labels;
}

std::vector<Axes::Label> Axes::fitXLabels() {
    const QFontMetricsF metrics(style_.font);
    const double spacing = (spec_.x.format == Axis::Format::Date ? 7 : 4.5) * metrics.height();
    std::vector<Tick> ticks = makeTicks(spec_.x, frame_.plot.width() / spacing);
    // A cell without its name says nothing, so long names are cut and not left out.
    if (const double each =
            frame_.plot.width() / std::max<double>(1, spec_.x.names.size()) - metrics.height() / 2;
        !spec_.cells.empty() && !spec_.x.names.empty() && each > 2 * metrics.height()) {
        for (Tick& tick : ticks) {
            tick.label = metrics.elidedText(tick.label, Qt::ElideMiddle, each);
        }
    }
    if (ticks.empty()) {
        return {};
    }
    const auto extent = [&](const Tick& tick) {
        const double half = metrics.horizontalAdvance(tick.label) / 2 + 1;
        const double x = frame_.pixel({tick.position, 0}).x();
        return std::pair(x - half, x + half);
    };
    // Each inset also moves the label at the other end, so the second pass settles them.
    for (int pass = 0; pass < 2; ++pass) {
        setPlot(frame_.plot.adjusted(
            std::ceil(std::max(0.0, room_.left() - extent(ticks.front()).first)), 0,
            std::floor(std::min(0.0, room_.right() - extent(ticks.back()).second)), 0));
    }
    std::vector<Label> labels;
    double taken = std::numeric_limits<double>::lowest();
    for (const Tick& tick : ticks) {
        const auto [left, right] = extent(tick);
        if (left < taken) {
            labels.push_back({tick.position, {}});
        } else {
            labels.push_back({tick.position, labelHtml({tick.label}, style_.font)});
            taken = right + metrics.height() / 4;
        }
    }
    return labels;
}

/// A category axis, as QtCharts' own ticks suit neither our dates nor our log scale.
QAbstractAxis* Axes::addAxis(Qt::Orientation orientation, std::vector<Label> labels,
                             const QFont& font) const {
    const bool horizontal = orientation == Qt::Horizontal;
    const Axis& source = horizontal ? spec_.x : spec_.y;
    const double factor = horizontal ? factor_.x : factor_.y;
    const double from = factor * (horizontal ? frame_.low.x : frame_.low.y);
    const double to = factor * (horizontal ? frame_.high.x : frame_.high.y);
    const double beforeStart = std::min(from, to) - std::abs(to - from);

    auto* axis = new QCategoryAxis;
    axis->setRange(std::min(from, to), std::max(from, to));
    axis->setReverse(factor < 0);
    axis->setStartValue(beforeStart);
    // It drops a label that descends or repeats, so they are sorted and numbered.
    std::ranges::sort(labels, {}, [&](const Label& label) { return factor * label.position; });
    for (const Label& label : labels) {
        axis->append(label.html + QString("<!--%1-->").arg(axis->count()), factor * label.position);
    }
    if (labels.empty()) {
        // It shows its title only beside labels, so it gets an empty, tiny one out of sight.
        axis->append({}, beforeStart);
    }
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(labels.empty() ? withPixelSize(font, 1) : font);
    axis->setLabelsBrush(horizontal || source.names.empty() ? style_.muted() : style_.text);
    axis->setLineVisible(false);
    axis->setGridLinePen(QPen(style_.grid(), style_.penScale, Qt::SolidLine, Qt::FlatCap));
    axis->setGridLineVisible(!labels.empty() && source.names.empty());
    if (style_.use != ChartUse::Thumbnail && !source.title.isEmpty()) {
        const double length = horizontal ? frame_.plot.width() : frame_.plot.height();
        const double needed = QFontMetricsF(style_.font).horizontalAdvance(source.title) + 3;
        const QFont titleFont =
            withPixelSize(style_.font, std::floor(std::clamp(length / needed, 0.75, 1.0) *
                                                  style_.font.pixelSize()));
        axis->setTitleFont(titleFont);
        axis->setTitleBrush(style_.text);
        axis->setTitleText(labelHtml({QFontMetricsF(titleFont).elidedText(
                                         source.title.simplified(), Qt::ElideRight, length - 2)},
                                     titleFont));
    }
    chart_.addAxis(axis, horizontal ? Qt::AlignBottom : Qt::AlignLeft);
    return axis;
}

QPointF Axes::coordinates(PlotPoint point) const {
    return {factor_.x * point.x, factor_.y * point.y};
}

void Axes::add(QAbstractSeries* series) const {
    chart_.addSeries(series);
    series->attachAxis(x_);
    series->attachAxis(y_);
}

/// A category axis adds a grid line at each end of the plot, which would double the one next to it.
void Axes::hideBorder() const {
    const QRectF& plot = frame_.plot;
    for (QGraphicsItem* item : chart_.scene()->items()) {
        if (auto* line = qgraphicsitem_cast<QGraphicsLineItem*>(item);
            line != nullptr &&
            (line->line().p1() == plot.topLeft() || line->line().p2() == plot.bottomRight())) {
            line->hide();
        }
    }
}

} // namespace fraudlens

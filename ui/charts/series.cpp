#include "ui/charts/series.h"

#include <QAreaSeries>
#include <QBarSet>
#include <QFontMetricsF>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>

#include <algorithm>
#include <map>
#include <span>

namespace fraudlens {
namespace {

QColor withOpacity(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

/// `unit` holds the coordinates of the point (1, 1).
void fillSeries(QXYSeries& series, std::span<const PlotPoint> points, QPointF unit) {
    QList<QPointF> coordinates;
    coordinates.reserve(std::ssize(points));
    for (const PlotPoint& point : points) {
        coordinates.push_back({point.x * unit.x(), point.y * unit.y()});
    }
    if (coordinates != series.points()) {
        series.replace(coordinates);
    }
}

void fillUnder(QAreaSeries& area, std::span<const PlotPoint> line, const PlotBox& box,
               QPointF unit) {
    area.setVisible(!line.empty());
    if (!line.empty()) {
        fillSeries(*area.lowerSeries(),
                   confined(std::vector<PlotPoint>{{line.front().x, 0}, {line.back().x, 0}}, box),
                   unit);
        fillSeries(*area.upperSeries(), confined(line, box), unit);
    }
}

/// Each series gets its points only once it is on the axes, so that it is laid out once.
class SeriesMaker {
public:
    SeriesMaker(const Axes& axes, const ChartStyle& style)
        : axes_(axes), frame_(axes.frame()), style_(style) {}

    void addBand(const Band& band) const {
        const std::span<const PlotPoint> outline = band.outline;
        const auto half = static_cast<std::ptrdiff_t>(outline.size() / 2);
        addArea(outline.first(half), std::vector(outline.rbegin(), outline.rend() - half),
                withOpacity(style_.ink(band.colour), 0.18F), Qt::NoPen);
    }

    void addBars(std::span<const Bar> bars, bool inRows) const {
        QAbstractBarSeries* series = nullptr;
        if (inRows) {
            series = new QHorizontalStackedBarSeries;
            series->setBarWidth(std::min(0.72, thickestRow()));
        } else {
            series = new QStackedBarSeries;
            series->setBarWidth(0.8);
        }
        // A set has one colour, so each colour gets a set that is zero at the other places.
        std::map<QRgb, QList<double>> lengths;
        for (std::size_t place = 0; place < bars.size(); ++place) {
            const Bar& bar = bars[place];
            QList<double>& own = lengths[style_.ink(bar.colour, bar.faint).rgb()];
            const QPointF end = axes_.coordinates({bar.length, bar.length});
            own.resize(std::ssize(bars));
            own[place] = inRows ? end.x() : end.y();
        }
        for (const auto& [colour, own] : lengths) {
            auto* set = new QBarSet({});
            set->append(own);
            set->setBrush(QColor(colour));
            set->setPen(Qt::NoPen);
            series->append(set);
        }
        axes_.add(series);
    }

    void addBlock(Block block, bool inRow) const {
        if (const double excess = block.to.y - block.from.y - thickestRow(); inRow && excess > 0) {
            block.from.y += excess / 2;
            block.to.y -= excess / 2;
        }
        addArea(std::vector<PlotPoint>{{block.from.x, block.to.y}, block.to},
                std::vector<PlotPoint>{block.from, {block.to.x, block.from.y}},
                style_.ink(block.colour), Qt::NoPen);
    }

    /// Returns a filled line's area.
    QAreaSeries* addLine(const Line& line) const {
        const QColor colour = style_.ink(line.colour, line.faint);
        const QPen pen(colour, line.width * style_.penScale, line.style,
                       line.style == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
        if (line.filled) {
            QAreaSeries* area = addArea({}, {}, withOpacity(colour, line.faint ? 0.7F : 0.4F), pen);
            fillUnder(*area, line.points, frame_.box(), axes_.coordinates({1, 1}));
            return area;
        }
        if (!line.points.empty()) {
            addPath(line.points, pen);
        }
        return nullptr;
    }

    void addStroke(const Stroke& stroke) const {
        addPath(std::vector{stroke.from, stroke.to},
                QPen(style_.ink(stroke.colour), stroke.width * style_.penScale, Qt::SolidLine,
                     Qt::FlatCap));
    }

    /// A scatter series would make an item of each point; a line without a pen just paints them.
    void addCloud(const Cloud& cloud) const {
        const double radius = cloud.size * style_.font.pixelSize() / 6;
        const PlotPoint pixel = frame_.unitsPerPixel();
        auto* series = new QLineSeries;
        series->setPen(
            QPen(withOpacity(style_.ink(cloud.colour), cloud.faint ? 0.33F : 0.85F), 0, Qt::NoPen));
        series->setPointsVisible(true);
        series->setMarkerSize(radius);
        axes_.add(series);
        fill(*series,
             oneInEachCell(cloud.points, frame_.box(), {radius * pixel.x, radius * pixel.y}));
    }

    void addDiamonds(std::span<const Diamond> diamonds) const {
        std::map<QRgb, QList<QPointF>> points;
        for (const Diamond& diamond : diamonds) {
            if (frame_.box().contains(diamond.at)) {
                points[style_.ink(diamond.colour).rgb()].push_back(axes_.coordinates(diamond.at));
            }
        }
        for (const auto& [colour, own] : points) {
            QScatterSeries* series = makeDiamonds(QColor(colour), style_);
            axes_.add(series);
            series->replace(own);
        }
    }

private:
    /// As a share of the row.
    [[nodiscard]] double thickestRow() const {
        return 1.8 * QFontMetricsF(style_.font).height() * frame_.unitsPerPixel().y;
    }

    /// The least move that is worth drawing.
    [[nodiscard]] PlotPoint finest() const {
        const double pixels = style_.isVector ? 0.4 : std::max(1.0, frame_.plot.width() / 700);
        const PlotPoint pixel = frame_.unitsPerPixel();
        return {pixels * pixel.x, pixels * pixel.y};
    }

    void fill(QXYSeries& series, std::span<const PlotPoint> points) const {
        fillSeries(series, points, axes_.coordinates({1, 1}));
    }

    QAreaSeries* addArea(std::span<const PlotPoint> upper, std::span<const PlotPoint> lower,
                         const QColor& colour, const QPen& pen) const {
        auto* area = new QAreaSeries;
        area->setUpperSeries(new QLineSeries(area));
        area->setLowerSeries(new QLineSeries(area));
        area->setBrush(colour);
        area->setPen(pen);
        axes_.add(area);
        fill(*area->lowerSeries(), confined(lower, frame_.box()));
        fill(*area->upperSeries(), confined(upper, frame_.box()));
        return area;
    }

    void addPath(std::span<const PlotPoint> line, QPen pen) const {
        const std::vector<PlotPoint> points = thinned(line, finest());
        std::vector<std::vector<PlotPoint>> pieces;
        if (style_.isVector) {
            // Qt's SVG knows no clipping, so what lies outside is really cut away.
            pieces = piecesInside(points, frame_.box());
            if (pen.style() == Qt::SolidLine && points.size() > 2) {
                // QtCharts draws a solid line bit by bit, but one endless dash as a single path.
                pen.setDashPattern({1e5, 1});
            }
        } else {
            pieces.push_back(confined(points, frame_.box(2 * pen.widthF() + 2)));
        }
        for (const std::vector<PlotPoint>& piece : pieces) {
            auto* series = new QLineSeries;
            series->setPen(pen);
            axes_.add(series);
            fill(*series, piece);
        }
    }

    const Axes& axes_;
    const ChartFrame& frame_;
    const ChartStyle& style_;
};

} // namespace

RefillLine addSeries(const Axes& axes, const ChartSpec& spec, const ChartStyle& style) {
    const SeriesMaker maker(axes, style);
    const bool inRows = !spec.y.names.empty();
    if (!spec.bars.empty()) {
        maker.addBars(spec.bars, inRows);
    }
    for (const Block& block : spec.blocks) {
        maker.addBlock(block, inRows);
    }
    for (const Band& band : spec.bands) {
        maker.addBand(band);
    }
    for (const BoxedText& boxed : spec.boxedTexts) {
        const auto& [low, high] = boxed.box;
        if (!boxed.isFigure) {
            maker.addBand({{{low.x, high.y}, high, {high.x, low.y}, low}, boxed.colour});
        }
    }
    std::vector<QAreaSeries*> areas;
    areas.reserve(spec.lines.size());
    for (const Line& line : spec.lines) {
        areas.push_back(maker.addLine(line));
    }
    for (const Stroke& stroke : spec.strokes) {
        maker.addStroke(stroke);
    }
    for (const Cloud& cloud : spec.clouds) {
        maker.addCloud(cloud);
    }
    maker.addDiamonds(spec.diamonds);
    return [areas, box = axes.frame().box(),
            unit = axes.coordinates({1, 1})](std::size_t place, std::span<const PlotPoint> points) {
        fillUnder(*areas[place], points, box, unit);
    };
}

QScatterSeries* makeDiamonds(const QColor& colour, const ChartStyle& style) {
    auto* series = new QScatterSeries;
    series->setMarkerShape(QScatterSeries::MarkerShapeRotatedRectangle);
    series->setMarkerSize(2 * qRound(style.font.pixelSize() / 3.0));
    series->setPen(QPen(colour, series->markerSize() / 5));
    series->setBrush(style.background);
    return series;
}

} // namespace fraudlens

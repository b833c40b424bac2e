#pragma once

#include "core/present/curve_shapes.h"

#include <QColor>
#include <QString>

#include <optional>
#include <vector>

namespace fraudlens {

struct Tick {
    double position = 0;
    QString label;

    bool operator==(const Tick&) const = default;
};

/// A named place before an axis's numbers, as for missing values.
struct AxisAside {
    Tick tick;
    double end = 0; ///< Where the numbers begin.

    bool operator==(const AxisAside&) const = default;
};

struct Axis {
    enum class Format { Number, Whole, Percent, Date, Hidden };

    QString title;
    double min = 0; ///< Positions on `scale`, as are the coordinates of everything drawn.
    double max = 1;
    Format format = Format::Number;
    Scale scale;
    std::vector<Tick> names; ///< In place of numbers: at x = 0, 1, 2… or at y = 0, −1, −2…
    std::optional<AxisAside> aside;

    bool operator==(const Axis&) const = default;
};

/// Wherever a colour is left invalid, the text's colour is used.
struct Line {
    std::vector<PlotPoint> points;
    QColor colour;
    double width = 2;
    Qt::PenStyle style = Qt::SolidLine;
    bool faint = false;
    bool filled = false; ///< Down to zero.

    bool operator==(const Line&) const = default;
};

/// A pale area behind the lines.
struct Band {
    std::vector<PlotPoint> outline; ///< Along one edge, and as many points back along the other.
    QColor colour;
    QString caption; ///< Follows the chart's.

    bool operator==(const Band&) const = default;
};

/// From zero, at one of an axis's names: the first bar at the first name, and so on.
struct Bar {
    double length = 0;
    QColor colour;
    bool faint = false;

    bool operator==(const Bar&) const = default;
};

/// Any other rectangle. Each is a series, as is each stroke, so they suit dozens and not thousands.
struct Block {
    PlotPoint from;
    PlotPoint to;
    QColor colour;

    bool operator==(const Block&) const = default;
};

/// A straight line over the bars and blocks.
struct Stroke {
    PlotPoint from;
    PlotPoint to;
    QColor colour;
    double width = 1;

    bool operator==(const Stroke&) const = default;
};

struct Diamond {
    PlotPoint at;
    QColor colour;

    bool operator==(const Diamond&) const = default;
};

/// Text to the right of a point.
struct Note {
    PlotPoint at;
    QString text;

    bool operator==(const Note&) const = default;
};

/// Dots, which may be many thousands.
struct Cloud {
    std::vector<PlotPoint> points;
    QColor colour;
    bool faint = false;
    double size = 1; ///< Of the usual one.

    bool operator==(const Cloud&) const = default;
};

/// A box cut into equal cells, behind all else.
struct Cells {
    PlotBox box;
    int columns = 0;
    std::vector<QRgb> colours; ///< Line by line from the top; they may be translucent.

    bool operator==(const Cells&) const = default;
};

/// Text in the middle of a pale rectangle, wrapped and shrunk to fit it.
struct BoxedText {
    PlotBox box;
    QString text;
    QColor colour;
    bool isFigure = false; ///< It then has no fill, and is left out unless it fits as it is.

    bool operator==(const BoxedText&) const = default;
};

struct LegendEntry {
    enum class Key { Line, Block, Diamond, Ring };

    QString text;
    QColor colour;
    Qt::PenStyle style = Qt::SolidLine;
    Key key = Key::Line;

    bool operator==(const LegendEntry&) const = default;
};

/// A named stretch of the x axis, tinted unless its colour is invalid.
struct Zone {
    double from = 0;
    double to = 0;
    QColor colour;
    QString name;

    bool operator==(const Zone&) const = default;
};

/// The chosen point, or without `y` a line across the plot.
struct Marker {
    double x = 0;
    std::optional<double> y;
    QColor colour;
    QString label; ///< For the legend of an export.
    /// A second one that can be dragged, and the stretches that the two mark off.
    std::optional<PlotPoint> second;
    std::vector<Zone> zones;

    bool operator==(const Marker&) const = default;
};

/// All that a chart shows, with no tie to a size, a theme or a device.
struct ChartSpec {
    QString title;
    QString caption; ///< Under an export, so that it stands alone.
    Axis x;
    Axis y;
    std::vector<Cells> cells;
    std::vector<Band> bands;
    std::vector<Line> lines;
    std::vector<Bar> bars;
    std::vector<Block> blocks;
    std::vector<Stroke> strokes;
    std::vector<Cloud> clouds;
    std::vector<Diamond> diamonds;
    std::vector<Note> notes;
    std::vector<BoxedText> boxedTexts;
    std::vector<LegendEntry> legend;
    std::optional<Marker> marker;
    bool zoomable = false; ///< Whether its lines hold more detail than a view of the whole shows.

    [[nodiscard]] PlotBox box() const { return {{x.min, y.min}, {x.max, y.max}}; }

    void setBox(const PlotBox& box) {
        x.min = box.low.x;
        x.max = box.high.x;
        y.min = box.low.y;
        y.max = box.high.y;
    }

    [[nodiscard]] QString footnote() const {
        QString text = caption;
        for (const Band& band : bands) {
            text += " " + band.caption;
        }
        return text.trimmed();
    }

    bool operator==(const ChartSpec&) const = default;
};

} // namespace fraudlens

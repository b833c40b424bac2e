#pragma once

#include "ui/charts/chart_spec.h"

#include <QFont>
#include <QRectF>

#include <optional>

class QPalette;

namespace fraudlens {

enum class ChartUse {
    Thumbnail, ///< The plot and its ticks.
    Screen,    ///< Axis titles and the legend too.
    Export     ///< The title, the marker's legend entry and the caption too.
};

struct ChartStyle {
    ChartUse use = ChartUse::Export;
    QFont font; ///< Sized in pixels, so that no device's density plays a part.
    QColor background = Qt::white;
    QColor text = QColor(0x202020);
    double penScale = 1; ///< The width of a line of width 1.
    bool isVector = false;

    [[nodiscard]] QColor ink(const QColor& colour, bool faint = false) const;
    [[nodiscard]] QColor muted() const;
    [[nodiscard]] QColor grid() const;
};

[[nodiscard]] ChartStyle screenStyle(const QPalette& palette, const QFont& font, ChartUse use);

/// An export is laid out in half points, then scaled to its device.
inline constexpr int exportUnitsPerInch = 144;
[[nodiscard]] ChartStyle exportStyle(QSizeF size, std::optional<double> textPoints = {});

/// Where a chart's plot was drawn, and the points at its corners.
struct ChartFrame {
    QRectF plot;
    PlotPoint low;
    PlotPoint high{1, 1};

    /// Points beyond the axes land on the plot's edge.
    [[nodiscard]] QPointF pixel(PlotPoint point) const;
    [[nodiscard]] PlotPoint point(QPointF pixel) const;
    [[nodiscard]] PlotPoint unitsPerPixel() const;
    /// With this many pixels around it.
    [[nodiscard]] PlotBox box(double margin = 0) const;
};

} // namespace fraudlens

#pragma once

#include "ui/charts/chart_spec.h"

#include <QFont>
#include <QRectF>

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
    QColor text = QColor(0x1C2229);

    [[nodiscard]] QColor ink(const QColor& colour, bool faint = false) const;
    [[nodiscard]] QColor muted() const;
    [[nodiscard]] QColor grid() const;
};

[[nodiscard]] ChartStyle screenStyle(const QPalette& palette, const QFont& font, ChartUse use);
[[nodiscard]] ChartStyle exportStyle(QSizeF size);

/// Where a chart's plot was drawn.
struct ChartFrame {
    QRectF plot;
    PlotPoint low;
    PlotPoint high{1, 1};

    /// Points beyond the axes land on the plot's edge, as SVG export ignores clipping.
    [[nodiscard]] QPointF pixel(PlotPoint point) const;
    [[nodiscard]] PlotPoint point(QPointF pixel) const;
};

} // namespace fraudlens

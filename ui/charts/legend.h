#pragma once

#include "ui/charts/chart_frame.h"

#include <QStringList>

#include <vector>

class QChart;

namespace fraudlens {

/// A chart's legend, with every entry in full and in as many columns as fit. Attached to the chart
/// it would cut long names, so it is given a place of its own.
class Legend {
public:
    /// Along the bottom of `room`.
    Legend(std::vector<LegendEntry> entries, const ChartStyle& style, const QRectF& room);

    /// With the gap above it.
    [[nodiscard]] double height() const {
        return entries_.empty() ? 0 : size_.height() + style_.font.pixelSize() / 4.0;
    }
    /// Once the chart has all its series, as these get no entries of their own.
    void addTo(QChart& chart) const;

private:
    void arrange();
    [[nodiscard]] QFont lineKeyFont() const;

    std::vector<LegendEntry> entries_;
    ChartStyle style_;
    QRectF room_;
    QStringList labels_;
    QSizeF size_{0, 0};
    double columnHeight_ = 0;
};

} // namespace fraudlens

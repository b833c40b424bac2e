#pragma once

#include "ui/charts/series.h"

#include <QGraphicsScene>

namespace fraudlens {

/// A ChartSpec as a QChart of a given size, with all but the marker. The screen, every export and
/// the report go through this. Like all of QtCharts, it works only on the window's thread.
class ChartScene : public QGraphicsScene {
public:
    ChartScene(const ChartSpec& spec, const ChartStyle& style, const QSizeF& size,
               QObject* parent = nullptr);

    [[nodiscard]] const ChartFrame& frame() const { return frame_; }
    /// Shows this spec instead, if on screen it differs only in the points of filled lines. That is
    /// several times as quick as another scene.
    [[nodiscard]] bool refill(const ChartSpec& spec);

    /// From the painter's origin.
    void paint(QPainter& painter);

private:
    /// Fills the empty chart, which is in the scene.
    void build(QChart& chart, const ChartStyle& style, const QRectF& room);
    /// Returns the room that they leave.
    QRectF addTitleAndFootnote(const ChartSpec& spec, const ChartStyle& style);
    void addNotes(const ChartSpec& spec, const ChartStyle& style, const QRectF& room);
    void addBoxedText(const BoxedText& boxed, const ChartStyle& style);
    QGraphicsItem* addWords(const QString& text, const QFont& font, const QColor& colour);

    ChartSpec spec_;
    ChartFrame frame_;
    RefillLine refillLine_;
};

/// Over the scene, so that moving it costs next to nothing.
void paintMarker(QPainter& painter, const ChartFrame& frame, const Marker& marker,
                 const ChartStyle& style);

} // namespace fraudlens

#pragma once

#include "ui/charts/chart_frame.h"

#include <QGraphicsScene>

namespace fraudlens {

/// A ChartSpec as a QChart of a given size, with all but the marker. The screen, every export and
/// the report go through this. Like all of QtCharts, it works only on the window's thread.
class ChartScene : public QGraphicsScene {
public:
    ChartScene(const ChartSpec& spec, const ChartStyle& style, const QSizeF& size,
               QObject* parent = nullptr);

    [[nodiscard]] const ChartFrame& frame() const { return frame_; }
    /// From the painter's origin.
    void paint(QPainter& painter);

private:
    /// Returns the room that they leave.
    QRectF addTitleAndFootnote(const ChartSpec& spec, const ChartStyle& style);
    void addNotes(const ChartSpec& spec, const ChartStyle& style, const QRectF& room);
    void addBoxedText(const BoxedText& boxed, const ChartStyle& style);
    QGraphicsItem* addWords(const QString& text, const QFont& font, const QColor& colour);

    ChartFrame frame_;
};

/// Over the scene, so that moving it costs next to nothing.
void paintMarker(QPainter& painter, const ChartFrame& frame, const Marker& marker,
                 const ChartStyle& style);

} // namespace fraudlens

#pragma once

#include "ui/charts/brush.h"

#include <QPixmap>
#include <QWidget>

#include <functional>

class QPushButton;

namespace fraudlens {

class ChartScene;

/// Shows a ChartSpec, or a hint while there is none. Its menu exports and copies it. A zoomable
/// one is magnified by the wheel, the keys and its buttons, and stays so while its title does.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const char* id, ChartUse use = ChartUse::Screen);

    void setChart(ChartSpec spec);
    void setHint(const QString& hint);
    void setMarker(std::optional<Marker> marker);

    /// Gives the tooltip for a point of the plot.
    void setHover(std::function<QString(PlotPoint)> hover);
    /// Lets a drag move the marker, which reports through `dragged` and `stepped`.
    void enableMarkerDrag();
    /// Lets a click report through `clicked`, and a drag along these through `swept`.
    void enablePointing(Qt::Orientations along);
    /// Lets the wheel, + and −, and Shift with a drag or an arrow ask for a box through `zoomed`.
    void enableZoomRequests() { requestsZoom_ = true; }

    [[nodiscard]] const std::optional<ChartSpec>& chart() const { return spec_; }
    [[nodiscard]] const ChartFrame& frame() const { return frame_; }

    void exportChart();
    void copyChart() const;
    /// For the heading above the chart.
    [[nodiscard]] QPushButton* makeExportButton();

signals:
    void grabbed(fraudlens::PlotPoint point); ///< Before the first `dragged` of a drag.
    void dragged(fraudlens::PlotPoint point);
    void stepped(int steps);
    void clicked(fraudlens::PlotPoint point, bool extending);
    void swept(const fraudlens::Brush::Sweep& sweep);
    void zoomed(const fraudlens::PlotBox& box);
    void chartChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Marker, Brush };

    [[nodiscard]] bool zoomable() const { return spec_ && spec_->zoomable; }
    void showBox(const PlotBox& box);
    /// Around the marker, if it is in sight.
    void zoomBy(double factor);
    void zoomAround(PlotPoint centre, double factor);
    /// Whether the key zooms or moves the view.
    bool zoomByKey(const QKeyEvent& key);
    void addZoomButtons();
    void placeZoomButtons();
    void redraw();

    ChartUse use_;
    Drag drag_ = Drag::None;
    std::optional<ChartSpec> spec_;
    QString hint_;
    std::function<QString(PlotPoint)> hover_;
    ChartScene* scene_ = nullptr;
    QPixmap picture_; ///< Of the scene; null when it must be made again.
    ChartFrame frame_;
    Qt::Orientations brushAlong_;
    bool requestsZoom_ = false;
    std::optional<Brush> brush_;
    bool brushZooms_ = false;
    std::optional<QPointF> panFrom_;
    PlotBox whole_; ///< The spec's axes before any zoom.
    QWidget* zoomButtons_ = nullptr;
    QPushButton* showAll_ = nullptr;
};

} // namespace fraudlens

#include "ui/charts/chart_view.h"

#include "ui/charts/chart_export.h"
#include "ui/charts/chart_scene.h"
#include "ui/charts/export_dialog.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <utility>

namespace fraudlens {

ChartView::ChartView(const char* id, ChartUse use) : use_(use) {
    setObjectName(id);
    setMinimumSize(120, use == ChartUse::Thumbnail ? 50 : 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    addAction("Export chart…", this, &ChartView::exportChart);
    addAction("Copy chart", this, &ChartView::copyChart);
}

void ChartView::setChart(ChartSpec spec) {
    setAccessibleName(spec.title);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    spec_ = std::move(spec);
    picture_ = {};
    update();
    emit chartChanged();
}

void ChartView::setHint(const QString& hint) {
    setAccessibleName(hint);
    setContextMenuPolicy(Qt::NoContextMenu);
    spec_.reset();
    hint_ = hint;
    update();
    emit chartChanged();
}

void ChartView::setMarker(std::optional<Marker> marker) {
    if (spec_) {
        spec_->marker = std::move(marker);
        update();
    }
}

void ChartView::setHover(std::function<QString(PlotPoint)> hover) {
    hover_ = std::move(hover);
}

void ChartView::enableMarkerDrag() {
    drag_ = Drag::Marker;
}

void ChartView::exportChart() {
    if (spec_) {
        askToExport(this, *spec_, std::nullopt);
    }
}

void ChartView::copyChart() const {
    if (spec_) {
        QApplication::clipboard()->setImage(ChartPicture(*spec_, {.dpi = 200}).image());
    }
}

QPushButton* ChartView::makeExportButton() {
    QPushButton* button = makeButton(
        "exportChart", "Export…", "Save this chart as PNG, SVG or PDF. Right-click it to copy it.",
        [this] { exportChart(); }, "link");
    const auto follow = [this, button] { button->setEnabled(spec_.has_value()); };
    connect(this, &ChartView::chartChanged, button, follow);
    follow();
    return button;
}

bool ChartView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        picture_ = {};
    }
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const ChartStyle style = screenStyle(QApplication::palette(), font(), use_);
    if (!spec_) {
        painter.setPen(style.muted());
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, hint_);
        return;
    }
    if (picture_.size() != size() * devicePixelRatio()) {
        picture_ = QPixmap(size() * devicePixelRatio());
        picture_.setDevicePixelRatio(devicePixelRatio());
        picture_.fill(style.background);
        QPainter cached(&picture_);
        delete scene_;
        scene_ = new ChartScene(*spec_, style, size(), this);
        scene_->paint(cached);
        frame_ = scene_->frame();
    }
    painter.drawPixmap(0, 0, picture_);
    if (spec_->marker) {
        paintMarker(painter, frame_, *spec_->marker, style);
    }
    if (zoomDrag_) {
        const QRectF band(zoomDrag_->x1(), frame_.plot.top(), zoomDrag_->dx(),
                          frame_.plot.height());
        painter.setOpacity(0.25);
        painter.fillRect(band.normalized() & frame_.plot, palette().highlight());
    }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !spec_) {
        return;
    }
    if (drag_ == Drag::Zoom) {
        zoomDrag_ = QLineF(event->position(), event->position());
    } else if (drag_ == Drag::Marker && spec_->marker &&
               frame_.plot.adjusted(-10, -10, 10, 10).contains(event->position())) {
        emit dragged(frame_.point(event->position()));
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const bool overPlot = spec_ && frame_.plot.contains(event->position());
    const bool movable = spec_ && drag_ == Drag::Marker && spec_->marker;
    setCursor(overPlot && movable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (zoomDrag_) {
        zoomDrag_->setP2(event->position());
        update();
    } else if (movable && event->buttons().testFlag(Qt::LeftButton)) {
        emit dragged(frame_.point(event->position()));
    } else if (hover_) {
        QToolTip::showText(event->globalPosition().toPoint(),
                           overPlot ? plainTip(hover_(frame_.point(event->position()))) : QString(),
                           this);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const auto band = std::exchange(zoomDrag_, std::nullopt);
        band && std::abs(band->dx()) > QApplication::startDragDistance()) {
        const double start = frame_.point(band->p1()).x;
        const double end = frame_.point(band->p2()).x;
        emit zoomed(std::min(start, end), std::max(start, end));
    }
    update();
}

void ChartView::zoomAround(double centre, double factor) {
    emit zoomed(std::lerp(centre, frame_.low.x, factor), std::lerp(centre, frame_.high.x, factor));
}

void ChartView::wheelEvent(QWheelEvent* event) {
    event->setAccepted(drag_ == Drag::Zoom && spec_);
    if (event->isAccepted()) {
        zoomAround(frame_.point(event->position()).x, std::pow(0.998, event->angleDelta().y()));
    }
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int sideways = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    const double width = frame_.high.x - frame_.low.x;
    if (event->matches(QKeySequence::Copy)) {
        copyChart();
    } else if (drag_ == Drag::Marker && sideways != 0) {
        emit stepped(sideways);
    } else if (drag_ == Drag::Zoom && sideways != 0) {
        emit zoomed(frame_.low.x + sideways * width / 5, frame_.high.x + sideways * width / 5);
    } else if (drag_ == Drag::Zoom &&
               (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Minus)) {
        zoomAround(frame_.low.x + width / 2, event->key() == Qt::Key_Plus ? 0.7 : 1 / 0.7);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace fraudlens

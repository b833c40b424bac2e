#include "ui/charts/chart_view.h"

#include "ui/charts/chart_export.h"
#include "ui/charts/chart_scene.h"
#include "ui/charts/export_dialog.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QMouseEvent>
#include <QPainter>
#include <QTimer>
#include <QToolTip>

#include <cmath>
#include <numeric>
#include <utility>

namespace fraudlens {
namespace {

constexpr double zoomStep = 0.7;

} // namespace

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
    const bool staysZoomed =
        zoomable() && spec.zoomable && spec.title == spec_->title && spec_->box() != whole_;
    const PlotBox before = staysZoomed ? spec_->box() : PlotBox();
    spec_ = std::move(spec);
    whole_ = spec_->box();
    if (zoomable() && zoomButtons_ == nullptr) {
        addZoomButtons();
    }
    showBox(staysZoomed ? before : whole_);
    emit chartChanged();
}

void ChartView::setHint(const QString& hint) {
    setAccessibleName(hint);
    setContextMenuPolicy(Qt::NoContextMenu);
    spec_.reset();
    brush_.reset();
    hint_ = hint;
    redraw();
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

void ChartView::enablePointing(Qt::Orientations along) {
    drag_ = Drag::Brush;
    brushAlong_ = along;
}

void ChartView::exportChart() {
    if (spec_) {
        ChartSpec unzoomed = *spec_;
        unzoomed.setBox(whole_);
        askToExport(this, unzoomed,
                    spec_->box() != whole_ ? std::optional(spec_->box()) : std::nullopt);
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
        delete std::exchange(scene_, nullptr);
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
        if (scene_ == nullptr || scene_->sceneRect().size() != size() || !scene_->refill(*spec_)) {
            delete scene_;
            scene_ = new ChartScene(*spec_, style, size(), this);
        }
        scene_->paint(cached);
        frame_ = scene_->frame();
        QTimer::singleShot(0, this, &ChartView::placeZoomButtons);
    }
    painter.drawPixmap(0, 0, picture_);
    if (spec_->marker) {
        paintMarker(painter, frame_, *spec_->marker, style);
    }
    if (brush_) {
        brush_->paint(painter, frame_, palette().highlight().color());
    }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    const bool pans = event->button() == Qt::MiddleButton ||
                      (event->button() == Qt::LeftButton &&
                       (event->modifiers().testFlag(Qt::ShiftModifier) || drag_ == Drag::None));
    if (zoomable() && pans) {
        panFrom_ = event->position();
        return;
    }
    if (event->button() != Qt::LeftButton || !spec_) {
        return;
    }
    if (drag_ == Drag::Brush) {
        brush_.emplace(event->position(), brushAlong_);
        brushZooms_ = requestsZoom_ && event->modifiers().testFlag(Qt::ShiftModifier);
    } else if (drag_ == Drag::Marker && spec_->marker &&
               frame_.plot.adjusted(-10, -10, 10, 10).contains(event->position())) {
        emit grabbed(frame_.point(event->position()));
        emit dragged(frame_.point(event->position()));
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const bool overPlot = spec_ && frame_.plot.contains(event->position());
    const bool movable = spec_ && drag_ == Drag::Marker && spec_->marker;
    setCursor(!overPlot                         ? Qt::ArrowCursor
              : brushAlong_                     ? Qt::CrossCursor
              : movable || drag_ == Drag::Brush ? Qt::PointingHandCursor
                                                : Qt::ArrowCursor);
    if (panFrom_ && zoomable()) {
        const QPointF moved = event->position() - *std::exchange(panFrom_, event->position());
        showBox(shiftedBox(spec_->box(),
                           {-moved.x() / frame_.plot.width(), moved.y() / frame_.plot.height()},
                           whole_));
    } else if (brush_) {
        brush_->moveTo(event->position());
        update();
        if (brush_->isDrag() && !brushZooms_) {
            emit swept(brush_->sweep(frame_, false));
        }
    } else if (movable && event->buttons().testFlag(Qt::LeftButton)) {
        emit dragged(frame_.point(event->position()));
    } else if (hover_) {
        QToolTip::showText(event->globalPosition().toPoint(),
                           overPlot ? plainTip(hover_(frame_.point(event->position()))) : QString(),
                           this);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    panFrom_.reset();
    const std::optional<Brush> brush = std::exchange(brush_, std::nullopt);
    update();
    if (!brush || !spec_) {
        return;
    }
    if (!brush->isDrag()) {
        emit clicked(frame_.point(event->position()),
                     event->modifiers().testFlag(Qt::ControlModifier));
    } else if (brushZooms_) {
        emit zoomed(brush->sweep(frame_, true).box);
    } else {
        emit swept(brush->sweep(frame_, true));
    }
}

void ChartView::showBox(const PlotBox& box) {
    spec_->setBox(box);
    redraw();
}

void ChartView::redraw() {
    picture_ = {};
    placeZoomButtons();
    update();
}

void ChartView::addZoomButtons() {
    setFocusPolicy(Qt::StrongFocus);
    showAll_ = makeButton(
        "showWhole", "Show all", "Undo the zoom (0).",
        [this] {
            setFocus();
            showBox(whole_);
        },
        "link");
    QPushButton* out =
        makeButton("zoomOut", "−", "Zoom out (−).", [this] { zoomBy(1 / zoomStep); }, "link");
    QPushButton* in = makeButton(
        "zoomIn", "+",
        "Zoom in (+, or scroll). To move the view, hold Shift and drag or press an arrow key.",
        [this] { zoomBy(zoomStep); }, "link");
    out->setAccessibleName("Zoom out");
    in->setAccessibleName("Zoom in");
    zoomButtons_ = makePane(across({showAll_, out, in}));
    zoomButtons_->layout()->setSpacing(0);
    zoomButtons_->setParent(this);
}

void ChartView::placeZoomButtons() {
    if (zoomButtons_ != nullptr) {
        showAll_->setVisible(zoomable() && spec_->box() != whole_);
        zoomButtons_->setVisible(zoomable());
        zoomButtons_->adjustSize();
        // Beside the title of the x axis, where they hide no curve.
        zoomButtons_->move(width() - zoomButtons_->width(),
                           qRound(frame_.plot.bottom()) + fontMetrics().height() + 2);
    }
}

void ChartView::zoomAround(PlotPoint centre, double factor) {
    if (zoomable()) {
        showBox(zoomedBox(spec_->box(), centre, factor, whole_));
    } else {
        const auto moved = [&](PlotPoint corner) {
            return PlotPoint{std::lerp(centre.x, corner.x, factor),
                             std::lerp(centre.y, corner.y, factor)};
        };
        emit zoomed({moved(spec_->box().low), moved(spec_->box().high)});
    }
}

void ChartView::zoomBy(double factor) {
    const std::optional<Marker>& marker = spec_->marker;
    if (marker && marker->y && spec_->box().contains({marker->x, *marker->y})) {
        zoomAround({marker->x, *marker->y}, factor);
    } else {
        zoomAround(
            {std::midpoint(spec_->x.min, spec_->x.max), std::midpoint(spec_->y.min, spec_->y.max)},
            factor);
    }
}

void ChartView::wheelEvent(QWheelEvent* event) {
    event->setAccepted(zoomable() || (requestsZoom_ && spec_));
    if (event->isAccepted()) {
        zoomAround(frame_.point(event->position()), std::pow(0.998, event->angleDelta().y()));
    }
}

bool ChartView::zoomByKey(const QKeyEvent& key) {
    constexpr double stride = 0.2;
    const auto along = [&](int forth, int back) {
        return key.key() == forth ? stride : key.key() == back ? -stride : 0;
    };
    const PlotPoint shares{along(Qt::Key_Right, Qt::Key_Left), along(Qt::Key_Up, Qt::Key_Down)};
    if (key.key() == Qt::Key_Plus || key.key() == Qt::Key_Equal) {
        zoomBy(zoomStep);
    } else if (key.key() == Qt::Key_Minus) {
        zoomBy(1 / zoomStep);
    } else if (zoomable() && key.key() == Qt::Key_0) {
        showBox(whole_);
    } else if (zoomable() && shares != PlotPoint()) {
        showBox(shiftedBox(spec_->box(), shares, whole_));
    } else if (shares != PlotPoint()) {
        const auto [low, high] = spec_->box();
        const PlotPoint shift{shares.x * (high.x - low.x), shares.y * (high.y - low.y)};
        emit zoomed({{low.x + shift.x, low.y + shift.y}, {high.x + shift.x, high.y + shift.y}});
    } else {
        return false;
    }
    return true;
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int sideways = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    const bool zooms = zoomable() || (requestsZoom_ && spec_);
    if (event->matches(QKeySequence::Copy)) {
        copyChart();
    } else if (drag_ == Drag::Marker && sideways != 0 &&
               !event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit stepped(sideways);
    } else if (!zooms || !zoomByKey(*event)) {
        QWidget::keyPressEvent(event);
    }
}

} // namespace fraudlens

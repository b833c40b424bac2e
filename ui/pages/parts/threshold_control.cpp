#include "ui/pages/parts/threshold_control.h"

#include "core/base/format.h"
#include "core/metrics/slider_scale.h"
#include "core/present/figures.h"
#include "ui/common/banner.h"
#include "ui/common/colours.h"
#include "ui/common/widgets.h"
#include "ui/workspace/tuner.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QSlider>
#include <QStyleOptionSlider>
#include <numeric>

namespace fraudlens {
namespace {

double thresholdOf(const Tuner& tuner, Handle handle) {
    return handle == Handle::Block ? tuner.policy().blockThreshold : tuner.policy().lowest();
}

void moveHandle(Tuner& tuner, Handle handle, double threshold) {
    handle == Handle::Block ? tuner.setBlockThreshold(threshold) : tuner.setThreshold(threshold);
}

/// Its value is the review handle's. The block handle is drawn beside that.
class ThresholdSlider : public QSlider {
public:
    explicit ThresholdSlider(Tuner& tuner) : QSlider(Qt::Horizontal), tuner_(tuner) {
        setRange(0, 10'000);
        connect(this, &QSlider::valueChanged, this,
                [this](int at) { moveTo(Handle::Review, static_cast<double>(at) / maximum()); });
    }

    void follow() {
        const QSignalBlocker quiet(this);
        setValue(qRound(maximum() * positionOf(Handle::Review)));
        update();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        static const std::map<int, int> steps{{Qt::Key_Right, 1},   {Qt::Key_Up, 1},
                                              {Qt::Key_Left, -1},   {Qt::Key_Down, -1},
                                              {Qt::Key_PageUp, 20}, {Qt::Key_PageDown, -20}};
        steps.contains(event->key()) ? step(*event, steps.at(event->key()))
                                     : QSlider::keyPressEvent(event);
    }

    void wheelEvent(QWheelEvent* event) override {
        step(*event, std::clamp(event->angleDelta().y(), -1, 1));
    }

    void mousePressEvent(QMouseEvent* event) override {
        const bool isNearerToBlock =
            hasTwoHandles() && positionAt(*event) > std::midpoint(positionOf(Handle::Review),
                                                                  positionOf(Handle::Block));
        held_ = isNearerToBlock ? Handle::Block : Handle::Review;
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (event->buttons().testFlag(Qt::LeftButton)) {
            moveTo(held_, positionAt(*event));
        }
    }

    void paintEvent(QPaintEvent* event) override {
        if (!hasTwoHandles()) {
            QSlider::paintEvent(event);
            return;
        }
        constexpr double thickness = 6;
        QPainter painter(this);
        const auto pixelOf = [&](double position) {
            return handleWidth / 2 + position * (width() - handleWidth);
        };
        for (const auto& [from, colour] : {std::pair(0.0, palette().mid().color()),
                                           {positionOf(Handle::Review), reviewColour},
                                           {positionOf(Handle::Block), blockColour}}) {
            painter.fillRect(QRectF(QPointF(pixelOf(from), (height() - thickness) / 2),
                                    QPointF(pixelOf(1), (height() + thickness) / 2)),
                             colour);
        }
        QStyleOptionSlider option;
        initStyleOption(&option);
        option.subControls = QStyle::SC_SliderHandle;
        for (const Handle handle : {Handle::Review, Handle::Block}) {
            option.sliderPosition = qRound(maximum() * positionOf(handle));
            style()->drawComplexControl(QStyle::CC_Slider, &option, &painter, this);
        }
    }

private:
    static constexpr double handleWidth = 15;

    [[nodiscard]] const ThresholdCurve& curve() const { return tuner_.chosen()->tuning->curve; }
    [[nodiscard]] bool hasTwoHandles() const {
        return tuner_.chosen() != nullptr && tuner_.hasBlockThreshold();
    }
    [[nodiscard]] double positionOf(Handle handle) const {
        return fraudlens::sliderPosition(curve(), thresholdOf(tuner_, handle));
    }
    [[nodiscard]] double positionAt(const QMouseEvent& event) const {
        return (event.position().x() - handleWidth / 2) / (width() - handleWidth);
    }

    void moveTo(Handle handle, double position) {
        if (tuner_.chosen() != nullptr) {
            moveHandle(tuner_, handle, thresholdAtPosition(curve(), position));
            follow();
        }
    }

    void step(const QInputEvent& event, int points) {
        const Handle handle = hasTwoHandles() && event.modifiers().testFlag(Qt::ShiftModifier)
                                  ? Handle::Block
                                  : Handle::Review;
        moveHandle(tuner_, handle, stepThreshold(curve(), thresholdOf(tuner_, handle), points));
    }

    Tuner& tuner_;
    Handle held_ = Handle::Review;
};

} // namespace

QWidget* makeThresholdSlider(Tuner& tuner) {
    auto* slider = named(new ThresholdSlider(tuner), "slider", "Threshold",
                         "Left raises more alerts, right fewer. The arrow keys move it by one "
                         "score. With Shift, they move the block threshold.");
    slider->setEnabled(false);
    QObject::connect(&tuner, &Tuner::thresholdChanged, slider, [&tuner, slider] {
        slider->setEnabled(tuner.chosen() != nullptr);
        if (tuner.chosen() != nullptr) {
            slider->follow();
        }
    });
    return slider;
}

QWidget* makeThresholdBox(Tuner& tuner, Handle handle) {
    auto* box = handle == Handle::Block ? named(new QLineEdit, "blockThreshold", "Block threshold",
                                                "A row is blocked at this score or more.")
                                        : named(new QLineEdit, "threshold", "Threshold value",
                                                "A row is an alert at this score or more.");
    box->setPlaceholderText(handle == Handle::Block ? "no blocks" : "no alerts");
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.00000000") + 12);
    const auto follow = [&tuner, box, handle] {
        if (handle == Handle::Block &&
            (box->parentWidget() != nullptr || !tuner.hasBlockThreshold())) {
            box->setVisible(tuner.hasBlockThreshold());
        }
        box->setEnabled(tuner.chosen() != nullptr);
        if (tuner.chosen() == nullptr) {
            box->clear();
            return;
        }
        // Results that stream in must not wipe what is being typed.
        if (!box->hasFocus() || !box->isModified()) {
            const double threshold = thresholdOf(tuner, handle);
            box->setText(threshold == noAlertsThreshold
                             ? ""
                             : qs(formatThreshold(tuner.chosen()->tuning->curve, threshold)));
            box->setCursorPosition(0);
        }
    };
    QObject::connect(&tuner, &Tuner::thresholdChanged, box, follow);
    QObject::connect(box, &QLineEdit::editingFinished, box, [&tuner, box, handle, follow] {
        if (!box->isModified()) {
            return;
        }
        box->setModified(false);
        if (const auto value = parseExact(box->text().trimmed().replace(',', '.').toStdString())) {
            moveHandle(tuner, handle, *value);
        } else {
            Banner::above(box).showProblem("\"" + box->text() +
                                           "\" is not a number. Write the threshold as in 0.25.");
        }
        follow();
    });
    follow();
    return box;
}

} // namespace fraudlens

#include "ui/pages/parts/threshold_control.h"

#include "core/base/format.h"
#include "core/metrics/slider_scale.h"
#include "core/present/figures.h"
#include "ui/common/banner.h"
#include "ui/common/widgets.h"
#include "ui/workspace/tuner.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace fraudlens {
namespace {

class ThresholdSlider : public QSlider {
public:
    explicit ThresholdSlider(Tuner& tuner) : QSlider(Qt::Horizontal), tuner_(tuner) {
        setRange(0, 10'000);
        connect(this, &QSlider::valueChanged, this,
                [this](int at) { moveTo(static_cast<double>(at) / maximum()); });
    }

    void follow() {
        const QSignalBlocker quiet(this);
        setValue(qRound(maximum() * fraudlens::sliderPosition(curve(), tuner_.policy().threshold)));
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        static const std::map<int, int> steps{{Qt::Key_Right, 1},   {Qt::Key_Up, 1},
                                              {Qt::Key_Left, -1},   {Qt::Key_Down, -1},
                                              {Qt::Key_PageUp, 20}, {Qt::Key_PageDown, -20}};
        steps.contains(event->key()) ? step(steps.at(event->key())) : QSlider::keyPressEvent(event);
    }

    void wheelEvent(QWheelEvent* event) override {
        step(std::clamp(event->angleDelta().y(), -1, 1));
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr double handle = 15;
        if (event->buttons().testFlag(Qt::LeftButton)) {
            moveTo((event->position().x() - handle / 2) / (width() - handle));
        }
    }

private:
    [[nodiscard]] const ThresholdCurve& curve() const { return tuner_.chosen()->tuning->curve; }

    void moveTo(double position) {
        if (tuner_.chosen() != nullptr) {
            tuner_.setThreshold(thresholdAtPosition(curve(), position));
            follow();
        }
    }

    void step(int points) {
        tuner_.setThreshold(stepThreshold(curve(), tuner_.policy().threshold, points));
    }

    Tuner& tuner_;
};

} // namespace

QWidget* makeThresholdSlider(Tuner& tuner) {
    auto* slider = named(new ThresholdSlider(tuner), "slider", "Threshold",
                         "Left raises more alerts, right fewer. Arrow keys step one score.");
    slider->setEnabled(false);
    QObject::connect(&tuner, &Tuner::thresholdChanged, slider, [&tuner, slider] {
        slider->setEnabled(tuner.chosen() != nullptr);
        if (tuner.chosen() != nullptr) {
            slider->follow();
        }
    });
    return slider;
}

QWidget* makeThresholdBox(Tuner& tuner) {
    auto* box = named(new QLineEdit, "threshold", "Threshold value",
                      "A row is an alert at this score or more.");
    box->setPlaceholderText("no alerts");
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.0000000000") + 12);
    const auto follow = [&tuner, box] {
        box->setEnabled(tuner.chosen() != nullptr);
        if (tuner.chosen() == nullptr) {
            box->clear();
            return;
        }
        // Results that stream in must not wipe what is being typed.
        if (!box->hasFocus() || !box->isModified()) {
            const double threshold = tuner.policy().threshold;
            box->setText(threshold == noAlertsThreshold
                             ? ""
                             : qs(formatThreshold(tuner.chosen()->tuning->curve, threshold)));
            box->setCursorPosition(0);
        }
    };
    QObject::connect(&tuner, &Tuner::thresholdChanged, box, follow);
    QObject::connect(box, &QLineEdit::editingFinished, box, [&tuner, box, follow] {
        if (!box->isModified()) {
            return;
        }
        box->setModified(false);
        if (const auto value = parseExact(box->text().trimmed().replace(',', '.').toStdString())) {
            tuner.setThreshold(*value);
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

#include "ui/pages/parts/threshold_control.h"

#include "core/base/format.h"
#include "core/metrics/slider_scale.h"
#include "ui/common/banner.h"
#include "ui/common/widgets.h"
#include "ui/workspace/evaluation.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace fraudlens {
namespace {

class ThresholdSlider : public QSlider {
public:
    explicit ThresholdSlider(Evaluation& evaluation)
        : QSlider(Qt::Horizontal), evaluation_(evaluation) {
        setRange(0, 10'000);
        connect(this, &QSlider::valueChanged, this,
                [this](int at) { moveTo(static_cast<double>(at) / maximum()); });
    }

    void follow() {
        const QSignalBlocker quiet(this);
        setValue(qRound(maximum() * fraudlens::sliderPosition(curve(), evaluation_.threshold())));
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
    [[nodiscard]] const ThresholdCurve& curve() const {
        return evaluation_.chosen()->tuning->curve;
    }

    void moveTo(double position) {
        if (evaluation_.chosen() != nullptr) {
            evaluation_.setThreshold(thresholdAtPosition(curve(), position));
            follow();
        }
    }

    void step(int points) {
        evaluation_.setThreshold(stepThreshold(curve(), evaluation_.threshold(), points));
    }

    Evaluation& evaluation_;
};

} // namespace

QWidget* makeThresholdSlider(Evaluation& evaluation) {
    auto* slider = named(new ThresholdSlider(evaluation), "slider", "Threshold",
                         "Left raises more alerts, right fewer. Arrow keys step one score.");
    slider->setEnabled(false);
    QObject::connect(&evaluation, &Evaluation::thresholdChanged, slider, [&evaluation, slider] {
        slider->setEnabled(evaluation.chosen() != nullptr);
        if (evaluation.chosen() != nullptr) {
            slider->follow();
        }
    });
    return slider;
}

QWidget* makeThresholdBox(Evaluation& evaluation) {
    auto* box = named(new QLineEdit, "threshold", "Threshold value",
                      "A row is an alert at this score or more.");
    box->setPlaceholderText("no alerts");
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.00000000000000000") + 12);
    const auto follow = [&evaluation, box] {
        box->setEnabled(evaluation.chosen() != nullptr);
        if (evaluation.chosen() == nullptr) {
            box->clear();
            return;
        }
        // Results that stream in must not wipe what is being typed.
        if (!box->hasFocus() || !box->isModified()) {
            const double threshold = evaluation.threshold();
            box->setText(threshold == noAlertsThreshold ? "" : qs(formatExact(threshold)));
            box->setCursorPosition(0);
        }
    };
    QObject::connect(&evaluation, &Evaluation::thresholdChanged, box, follow);
    QObject::connect(box, &QLineEdit::editingFinished, box, [&evaluation, box, follow] {
        if (!box->isModified()) {
            return;
        }
        box->setModified(false);
        if (const auto value = parseExact(box->text().trimmed().replace(',', '.').toStdString())) {
            evaluation.setThreshold(*value);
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

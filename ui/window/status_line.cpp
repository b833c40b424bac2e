#include "ui/window/status_line.h"

#include "ui/common/widgets.h"
#include "ui/workspace/background_job.h"

#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

namespace fraudlens {

QStatusBar* makeStatusLine(Activities& activities, QWidget* banner) {
    constexpr int progressSteps = 1000;
    QLabel* text = named(makeCaption(), "activity", {});
    auto* progress = named(new QProgressBar, "progress", "Progress");
    progress->setTextVisible(false);
    progress->setFixedSize(200, 10);
    QPushButton* cancel = makeButton(
        "cancel", "Cancel", "Stop this work (Esc).",
        [&activities] {
            if (BackgroundJob* job = activities.current()) {
                job->cancel();
            }
        },
        "link");
    QWidget* line = makePane(across({progress, text, cancel}));
    line->layout()->setContentsMargins(8, 0, 8, 0);
    auto* bar = new QStatusBar;
    bar->setSizeGripEnabled(false);
    QWidget* strip = makePane(across({line, {banner, 1000}, Stretch()}));
    bar->addWidget(strip, 1);
    // Room for one line of message, so that the page does not jump when one comes.
    strip->setMinimumHeight(text->fontMetrics().height() + 10);
    line->hide();

    // Work that ends at once should not flash by.
    auto* delay = new QTimer(bar);
    delay->setSingleShot(true);
    delay->setInterval(120);
    QObject::connect(delay, &QTimer::timeout, line, &QWidget::show);
    QObject::connect(
        &activities, &Activities::changed, bar, [&activities, text, progress, line, delay] {
            const BackgroundJob* job = activities.current();
            if (job == nullptr) {
                delay->stop();
                line->hide();
                return;
            }
            text->setText(job->title() + (job->detail().isEmpty() ? "…" : ": " + job->detail()));
            progress->setMaximum(job->progress() ? progressSteps : 0);
            progress->setValue(qRound(job->progress().value_or(0) * progressSteps));
            if (line->isHidden() && !delay->isActive()) {
                delay->start();
            }
        });
    return bar;
}

} // namespace fraudlens

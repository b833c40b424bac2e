// Times the real window on one file, and prints the figures as JSON.
#include "ui/window/main_window.h"

#include <QApplication>
#include <QKeyEvent>
#include <QSlider>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace fraudlens {
namespace {

double millisecondsOf(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Runs the event loop until `done`, and returns the longest that it was kept from a timer.
double spinUntil(const std::function<bool()>& done) {
    QEventLoop loop;
    QTimer tick;
    QElapsedTimer sinceTick;
    double longest = 0;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        sinceTick.start();
        if (done()) {
            loop.quit();
        }
    });
    sinceTick.start();
    tick.start(2);
    loop.exec();
    return longest;
}

/// The slowest of some steps, each with all its repainting, on a model that gives every row its own
/// score.
double slowestSliderStep(MainWindow& window) {
    Evaluation& evaluation = window.workspace().evaluation();
    Tuner& tuner = window.workspace().tuner();
    evaluation.setValidation({.protocol = Protocol::Folds, .folds = 2, .repeats = 1});
    for (std::size_t place = 0; place < tuner.setup().entries.size(); ++place) {
        evaluation.setTicked(place, tuner.setup().entries[place].entry.id == "handmade-weighted");
    }
    evaluation.run();
    spinUntil([&] { return tuner.settled() && window.workspace().activities().idle(); });
    const QList<QSlider*> sliders = window.findChildren<QSlider*>("slider");
    QSlider* const slider = *std::ranges::find_if(sliders, &QSlider::isVisible);
    double slowest = 0;
    // The first step also lays the panel out anew, without the checked figures.
    for (int step = 0; step < 50; ++step) {
        QElapsedTimer clock;
        clock.start();
        QKeyEvent key(QEvent::KeyPress, Qt::Key_Left, Qt::NoModifier);
        QApplication::sendEvent(slider, &key);
        QApplication::processEvents();
        slowest = std::max(slowest, millisecondsOf(clock));
    }
    return slowest;
}

void probe(const char* file) {
    constexpr int watchedMs = 15'000;
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    QApplication::processEvents();
    Workspace& workspace = window.workspace();
    Evaluation& evaluation = workspace.evaluation();
    Tuner& tuner = workspace.tuner();
    workspace.openData({file});
    const double opening = spinUntil([&] { return workspace.activities().idle(); });
    window.showPage(MainWindow::Evaluate);
    QElapsedTimer clock;
    clock.start();
    evaluation.run();
    const double starting = spinUntil([&] { return tuner.chosen() != nullptr; });
    QApplication::processEvents();
    const double firstCurve = millisecondsOf(clock) / 1000;
    const double running =
        spinUntil([&] { return tuner.settled() || clock.elapsed() > watchedMs; });
    evaluation.cancel();
    fmt::print(
        R"({{"first_curve_s": {}, "longest_stall_ms": {}, "opening_stall_ms": {}, "slider_step_ms": {}}})"
        "\n",
        firstCurve, std::max({opening, starting, running}), opening, slowestSliderStep(window));
}

} // namespace
} // namespace fraudlens

int main(int argc, char** argv) try {
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: window_probe FILE\n", stderr);
        return 2;
    }
    fraudlens::probe(argv[1]);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}

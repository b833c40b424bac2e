// Takes the real window through every page's long job, and prints as JSON how long each took and
// the longest that the window stalled in it.
//
//     window_probe FILE NEW_ROWS ENTRY...
//     window_probe FILE (only Explore)
//     window_probe BOOK
#include "ui/charts/chart_view.h"
#include "ui/pages/explore/feature_grid.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <iostream>
#include <sys/resource.h>

namespace fraudlens {
namespace {

double secondsOf(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

class Tour {
public:
    explicit Tour(std::filesystem::path folder) : folder_(std::move(folder)) {
        window_.resize(1920, 1080);
        window_.show();
        QObject::connect(&workspace_.activities(), &Activities::problem,
                         [this](const QString& text) { problem_ = text; });
        QApplication::processEvents();
    }

    void explore(const std::filesystem::path& file) {
        step("Open the file", [&] { workspace_.openData({file}); });
        auto& tabs = find<QTabWidget>("exploreTabs");
        auto& tiles = find<FeatureGrid>("features");
        drag("One step of a drag across a small chart", *tiles.viewport(),
             tiles.frameOf(tiles.model()->index(0, 0)).plot);
        step("Clear the selection", [&] { workspace_.exploration().select({}); });
        step("Plot two columns", [&] { tabs.setCurrentIndex(1); });
        step("Plot the next pair", [&] { find<QAbstractButton>("nextPair").click(); });
        drag("One step of a drag across two columns", find<ChartView>("pair"),
             find<ChartView>("pair").frame().plot);
        workspace_.exploration().select({});
        step("Map the correlations", [&] { tabs.setCurrentIndex(2); });
        step("Count the groups", [&] { tabs.setCurrentIndex(3); });
        step("List its rows", [&] { tabs.setCurrentIndex(5); });
        step("Show the columns", [&] { find<QAbstractButton>("showColumns").click(); });
        find<QDialog>({}).close();
    }

    void evaluate(std::span<char*> ids) {
        Evaluation& evaluation = workspace_.evaluation();
        for (std::size_t place = 0; place < evaluation.entries().size(); ++place) {
            evaluation.setTicked(place,
                                 std::ranges::count(ids, evaluation.entries()[place].entry.id) > 0);
        }
        if (!evaluation.plan()->testedPeriod().has_value()) {
            step("Change the validation", [&] {
                evaluation.setValidation({.protocol = Protocol::Folds, .folds = 3, .repeats = 1});
            });
        }
        window_.showPage(MainWindow::Evaluate);
        step(
            "Run, to the first curve", [&] { evaluation.run(); },
            [&] { return workspace_.tuner().chosen() != nullptr; });
        step("Run, to the end", [] {});
        slide("One step of the slider");
        for (int turn = 0; turn < 8; ++turn) {
            step("Zoom the curve", [&] { find<QAbstractButton>("zoomIn").click(); });
        }
        find<QAbstractButton>("showWhole").click();
        step("Preview its export", [&] { find<ChartView>("curves").exportChart(); });
        find<QDialog>({}).close();
        step("Change the goal",
             [&] { workspace_.tuner().setAim({.goal = parseGoal("recall:0.5")}); });
        step("Add a block threshold", [&] { find<QAbstractButton>("addBlocks").click(); });
        step("Add a rule", [&] {
            workspace_.tuner().setRules(
                {{Decision::Review,
                  "`" + workspace_.open()->data->features.back().spec.column + "` is null"}});
        });
        slide("One step of the review handle");
        slide("One step of the block handle", Qt::ShiftModifier);
        step("Write the report", [&] { workspace_.exportReport(folder_ / "report.pdf"); });
    }

    void explain() {
        step("List the alerts, with reasons", [&] { window_.showPage(MainWindow::Explain); });
        auto& tabs = find<QTabWidget>("explainTabs");
        step("Measure what drives it", [&] { tabs.setCurrentIndex(1); });
        step("Count the segments", [&] { tabs.setCurrentIndex(3); });
        slide("One step of the slider, with segments");
        workspace_.tuner().setThreshold(
            workspace_.tuner().chosen()->tuning->choice.point.threshold);
    }

    void reopen() {
        const std::filesystem::path project = folder_ / "study.fraudlens";
        step("Save the project", [&] { workspace_.saveProject(project); });
        const auto* preview = window_.findChild<ChartView*>("savedCurves");
        step(
            "Reopen it, to its results", [&] { workspace_.openProject(project); },
            [&] { return preview->isVisible() || workspace_.activities().idle(); });
        step("Reopen it, to its data", [] {});
    }

    void scoreAndReview(const std::filesystem::path& file) {
        window_.showPage(MainWindow::Score);
        step("Fit and save", [&] { workspace_.fitAndSave(folder_ / "model.flmodel"); });
        step("Start a case book", [&] { workspace_.desk().open(folder_ / "cases.flbook"); });
        step("Score new rows into it", [&] { workspace_.scorer().scoreFile(file); });
        step("List the cases", [&] { window_.showPage(MainWindow::Review); });
        review();
    }

    void morning(const std::filesystem::path& book) {
        step("Open the book and add its inbox", [&] { window_.files().open(book); });
        review();
        step("Show the monitor", [&] { find<QTabWidget>("reviewTabs").setCurrentIndex(1); });
    }

    void review() {
        find<QComboBox>("caseDays").setCurrentIndex(1);
        auto& cases = find<QTableView>("cases");
        for (int column = 0; column < cases.model()->columnCount(); ++column) {
            step("Sort the queue",
                 [&] { cases.horizontalHeader()->setSortIndicator(column, Qt::DescendingOrder); });
        }
        for (const char* words : {"usual", ""}) {
            step("Search the queue", [&] { find<QLineEdit>("caseSearch").setText(words); });
        }
        for (int turn = 1; turn < std::min(10, cases.model()->rowCount()); ++turn) {
            step("Open a case", [&] { cases.selectRow(cases.model()->rowCount() - turn); });
            step("Give a verdict", [&] { find<QAbstractButton>("fraud").click(); });
        }
    }

    [[nodiscard]] const nlohmann::ordered_json& figures() const { return figures_; }

private:
    template <class Widget>
    Widget& find(const QString& id) {
        for (Widget* widget : window_.findChildren<Widget*>()) {
            if (widget->isVisible() && (id.isEmpty() || widget->objectName() == id)) {
                return *widget;
            }
        }
        throw std::runtime_error("No visible widget is named " + id.toStdString());
    }

    /// Until `done`, or else until no work is left. Of steps with one name, the slowest counts.
    void step(const char* name, const std::function<void()>& act,
              const std::function<bool()>& done = {}) {
        QElapsedTimer whole;
        QElapsedTimer sinceTick;
        whole.start();
        sinceTick.start();
        act();
        double stall = 0;
        int quietTicks = 0;
        QEventLoop loop;
        QTimer tick;
        QObject::connect(&tick, &QTimer::timeout, [&] {
            stall = std::max(stall, secondsOf(sinceTick));
            sinceTick.start();
            const bool ended = done ? done()
                                    : workspace_.activities().idle() &&
                                          workspace_.tuner().settled() && tiles_->isDrawn();
            quietTicks = ended ? quietTicks + 1 : 0;
            // The tick after the end includes its painting.
            if (quietTicks > 1 || !problem_.isEmpty()) {
                loop.quit();
            }
        });
        tick.start(1);
        loop.exec();
        if (!problem_.isEmpty()) {
            throw std::runtime_error(name + (": " + problem_.toStdString()));
        }
        nlohmann::ordered_json& own =
            figures_.emplace(name, nlohmann::ordered_json::object()).first.value();
        own["seconds"] = std::max(own.value("seconds", 0.0), secondsOf(whole));
        own["all"].push_back(secondsOf(whole));
        own["stall"] = std::max(own.value("stall", 0.0), stall);
        rusage used{};
        getrusage(RUSAGE_SELF, &used);
        own["peak_megabytes"] = used.ru_maxrss * 1024 / 1'000'000;
    }

    /// From the lower left corner of a plot to its upper right.
    void drag(const char* name, QWidget& widget, const QRectF& plot) {
        constexpr int steps = 20;
        const auto send = [&](QEvent::Type type, int turn) {
            const QPointF place =
                QLineF(plot.bottomLeft(), plot.topRight()).pointAt((turn + 0.5) / (steps + 1));
            QMouseEvent event(type, place, widget.mapToGlobal(place),
                              type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton,
                              Qt::NoModifier);
            QApplication::sendEvent(&widget, &event);
        };
        send(QEvent::MouseButtonPress, 0);
        for (int turn = 1; turn <= steps; ++turn) {
            step(name, [&] { send(QEvent::MouseMove, turn); });
        }
        send(QEvent::MouseButtonRelease, steps);
    }

    void slide(const char* name, Qt::KeyboardModifier held = Qt::NoModifier) {
        for (int turn = 0; turn < 30; ++turn) {
            step(name, [&] {
                QKeyEvent key(QEvent::KeyPress, Qt::Key_PageDown, held);
                QApplication::sendEvent(&find<QSlider>("slider"), &key);
            });
        }
    }

    std::filesystem::path folder_;
    MainWindow window_;
    Workspace& workspace_ = window_.workspace();
    const FeatureGrid* tiles_ = window_.findChild<FeatureGrid*>();
    QString problem_;
    nlohmann::ordered_json figures_;
};

} // namespace
} // namespace fraudlens

int main(int argc, char** argv) try {
    const QTemporaryDir folder;
    qputenv("XDG_CONFIG_HOME", folder.path().toUtf8());
    const QApplication application(argc, argv);
    if (argc != 2 && argc < 4) {
        std::cerr << "Usage: window_probe FILE NEW_ROWS ENTRY..., or only a FILE or a BOOK\n";
        return 2;
    }
    fraudlens::Tour tour(folder.path().toStdString());
    if (argc == 2 && std::string_view(argv[1]).ends_with(fraudlens::bookExtension)) {
        tour.morning(argv[1]);
    } else if (argc == 2) {
        tour.explore(argv[1]);
    } else {
        tour.explore(argv[1]);
        tour.evaluate({argv + 3, argv + argc});
        tour.explain();
        tour.scoreAndReview(argv[2]);
        tour.reopen();
    }
    std::cout << tour.figures() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

#include "core/base/random.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_export.h"
#include "ui/charts/chart_view.h"
#include "ui/common/text.h"
#include "ui/pages/explore/feature_grid.h"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>

#include <fmt/format.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Selecting : public WindowTest {
protected:
    enum Tab { Features, Pair, Correlations, Groups, Rings, Rows };

    /// Simulated payments whose frauds lie where x is high and y low, many of them on one device.
    Selecting() {
        Random random(1);
        std::string csv = "time,amount,kind,card,device,x,y,fraud\n";
        for (int row = 0; row < 2000; ++row) {
            const double x = random.uniform();
            const double y = random.uniform();
            const bool fraud = x > 0.7 && y < 0.3 && row % 4 > 0;
            const std::uint64_t card = random.below(300);
            csv +=
                fmt::format("2024-03-{:02} {:02}:00,{}.5,{},c{},{},{},{},{:d}\n", 1 + row / 100,
                            row % 24, row % 400, row % 3 == 0 ? "<b>web" : "shop", card,
                            fraud && card < 40 ? "shared" : fmt::format("d{}", card), x, y, fraud);
        }
        window.resize(1920, 1080);
        window.workspace().openData(
            {.path = folder.write("log.csv", csv), .roles = {.noHistory = true}});
        settle();
    }

    void showTab(Tab tab) {
        find<QTabWidget>("exploreTabs").setCurrentIndex(tab);
        settle();
    }

    void drag(QWidget& widget, QPointF from, QPointF to) {
        QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
        for (const QPointF place : {(from + to) / 2, to}) {
            QTest::mouseMove(&widget, place.toPoint());
            settle();
        }
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
        settle();
    }

    void clickAt(const QString& id, PlotPoint point) {
        const ChartFrame frame = chart(id).frame();
        QTest::mouseClick(&find<ChartView>(id), Qt::LeftButton, {}, frame.pixel(point).toPoint());
        settle();
    }

    void clickLine(QTableView& table, int line, int column) {
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(line, column)).center());
        settle();
    }

    ChartFrame tileOf(const QString& name) {
        type("featureSearch", name);
        settle();
        auto& grid = find<FeatureGrid>("features");
        grid.viewport()->repaint();
        return grid.frameOf(
            grid.model()
                ->match(grid.model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly)
                .at(0));
    }

    void select(const QString& condition) {
        type("selection", condition);
        QTest::keyClick(&find<QLineEdit>("selection"), Qt::Key_Return);
        settle();
    }

    [[nodiscard]] std::string selection() const { return exploration.selection().text(); }

    Exploration& exploration = window.workspace().exploration();
};

TEST_F(Selecting, DragsAndClicksAddChipsThatEveryChartFollows) {
    QWidget& tiles = *find<FeatureGrid>("features").viewport();
    const ChartFrame x = tileOf("x");
    drag(tiles, x.pixel({0.7, 0}), x.pixel({2, 0}));
    EXPECT_EQ(selection(), "x >= 0.7");
    QTest::mouseClick(&tiles, Qt::LeftButton, {}, tileOf("kind").pixel({0, -1}).toPoint());
    settle();
    clickAt("balance", {0.5, -1});
    EXPECT_EQ(selection(), "x >= 0.7 and kind = \"<b>web\" and fraud = 1");

    const std::string count = std::to_string(exploration.selected()->figures.totals.rows);
    EXPECT_THAT(textOf("selectionFigures"), HasSubstr("Rows <strong>" + count + "<"));
    EXPECT_EQ(find<QTableView>("amounts").model()->index(0, 1).data().toString(), qs(count));
    EXPECT_EQ(chart("balance").chart()->notes[0].text, "0");
    EXPECT_TRUE(chart("overTime").chart()->lines.at(0).faint) << "the whole file stands behind";
    showTab(Rows);
    EXPECT_EQ(std::to_string(find<QTableView>("rows").model()->rowCount()), count);

    click("chip");
    EXPECT_EQ(selection(), "kind = \"<b>web\" and fraud = 1");
    for (int step = 0; step < 4; ++step) {
        click("undoSelection");
    }
    EXPECT_EQ(selection(), "") << "a drag is one step";
    click("redoSelection");
    EXPECT_EQ(selection(), "x >= 0.7");
}

TEST_F(Selecting, TypedWordsThatMakeNoSenseLeaveTheSelection) {
    select("amount > 100");
    select("amont > 5");
    EXPECT_EQ(selection(), "amount > 100");
    EXPECT_THAT(textOf("expressionStatus"), HasSubstr("amont"));
    click("undoSelection");
    EXPECT_EQ(selection(), "");
}

TEST_F(Selecting, IsSavedExportedTestedAndComparedOn) {
    select("x > 0.5 and amount < 200");
    const std::size_t rows = exploration.selected()->figures.totals.rows;
    window.workspace().saveProject(folder / "p.fraudlens");
    settle();
    click("clearSelection");
    window.workspace().openProject(folder / "p.fraudlens");
    settle();
    EXPECT_EQ(selection(), "x > 0.5 and amount < 200");

    click("exportSelection");
    chooseFile(folder / "rows.csv");
    settle();
    EXPECT_EQ(std::ranges::count(readBytes(folder / "rows.csv"), '\n'), rows + 1);

    window.showPage(MainWindow::Evaluate);
    tickOnly({"logistic"});
    window.showPage(MainWindow::Explore);
    click("testAsRule");
    settle();
    EXPECT_TRUE(evaluation.results().value().models.back().entry.chosenOnAllRows);

    window.showPage(MainWindow::Explore);
    click("compareOnSelection");
    settle();
    EXPECT_EQ(evaluation.results().value().data->rows.size(), rows);
    EXPECT_THAT(textOf("partNotice"), HasSubstr("x > 0.5 and amount < 200"));
    click("allRowsAgain");
    settle();
    EXPECT_EQ(window.workspace().open()->data->rows.size(), 2000U);
}

TEST_F(Selecting, TwoColumnsOpenOnTheBestPairWhereABoxSelectsAndAPointOpens) {
    showTab(Pair);
    const ChartSpec spec = chart("pair").chart().value();
    EXPECT_THAT(spec.title.toStdString(), testing::AnyOf("y against x", "x against y"));
    EXPECT_EQ(spec.clouds.at(0).points.size(), window.workspace().open()->data->positives);
    for (const char* file : {"pair.png", "pair.svg", "pair.pdf"}) {
        exportChart({folder / file}, spec, {});
        EXPECT_GT(std::filesystem::file_size(folder / file), 5000U);
    }
    const ChartFrame frame = chart("pair").frame();
    drag(find<ChartView>("pair"), frame.pixel({0.2, 0.2}), frame.pixel({0.8, 0.8}));
    EXPECT_THAT(exploration.selection().conditions,
                testing::UnorderedElementsAre("x between 0.2 and 0.8", "y between 0.2 and 0.8"));

    clickAt("pair", chart("pair").chart()->clouds.back().points.at(0));
    EXPECT_EQ(find<QTableView>("rowCells").model()->index(0, 1).data(), "1") << "its label";
    find<QDialog>("rowDialog").accept();

    pick("pairY", "kind");
    clickAt("pair", {0, 0});
    EXPECT_THAT(selection(), HasSubstr("kind = shop"));
    showTab(Correlations);
    clickAt("correlations", {0, -1});
    EXPECT_EQ(find<QTabWidget>("exploreTabs").currentIndex(), Pair);
}

TEST_F(Selecting, AFoundFeatureIsComparedAndThenLookedAt) {
    open(folder.write("sales.csv", hiddenPatternsCsv(1500)));
    window.showPage(MainWindow::Evaluate);
    tickOnly({"boosting"});
    evaluation.setValidation({.protocol = Protocol::Folds, .folds = 2, .repeats = 1});
    settle();
    evaluation.run();
    settle();
    click("whatFindingAdds");
    settle();
    ASSERT_EQ(tuner.chosen()->id(), "boosting:find=1");

    window.showPage(MainWindow::Explain);
    find<QTabWidget>("explainTabs").setCurrentIndex(2);
    settle();
    const QString name = find<QTableView>("foundFeatures").model()->index(0, 0).data().toString();
    clickLine(find<QTableView>("foundFeatures"), 0, 0);
    EXPECT_EQ(find<FeatureGrid>("features").model()->index(0, 0).data(), name);
    EXPECT_FALSE(evaluation.outOfDate()) << "it is no feature";
}

TEST_F(Selecting, GroupsAndRingsSelectTheirRowsAndOpenAnEntity) {
    showTab(Groups);
    pick("groupBy", "device");
    auto& groups = find<QTableView>("groups");
    EXPECT_EQ(groups.model()->index(0, 0).data(), "shared");
    const int lines = groups.model()->rowCount();
    clickLine(groups, 0, 1);
    EXPECT_EQ(selection(), "device = shared");
    EXPECT_EQ(groups.model()->rowCount(), lines) << "the other lines stay";

    clickLine(groups, 0, groups.model()->columnCount() - 1);
    EXPECT_EQ(textOf("entityTitle"), "device shared");
    EXPECT_EQ(chart("entityTimeline").chart()->clouds.at(1).points.size(),
              exploration.selected()->figures.totals.rows);
    clickAt("entityLinks", chart("entityLinks").chart()->notes.at(1).at);
    EXPECT_THAT(textOf("entityTitle"), HasSubstr("card c"));
    click("selectEntity");
    EXPECT_THAT(selection(), testing::StartsWith("card = c"));

    click("clearSelection");
    groups.horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    settle();
    EXPECT_EQ(groups.model()->index(0, 0).data(), "d0");
    showTab(Rings);
    EXPECT_THAT(textOf("ringCount"), HasSubstr("1 ring."));
    clickLine(find<QTableView>("rings"), 0, 1);
    EXPECT_THAT(selection(), testing::StartsWith("card in (c"));
}

} // namespace
} // namespace fraudlens::test

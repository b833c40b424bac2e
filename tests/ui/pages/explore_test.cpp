#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/text.h"
#include "ui/window/recent_files.h"

#include <QClipboard>
#include <QDropEvent>
#include <QHeaderView>
#include <QLabel>
#include <QListView>
#include <QMimeData>
#include <QRadioButton>
#include <QTabWidget>
#include <QTableView>
#include <fmt/format.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Exploring : public WindowTest {
protected:
    void clickCell(QAbstractItemView& view, int row, int column = 0) {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(row, column)).center());
        settle();
    }
};

TEST_F(Exploring, ADroppedFileShowsItsSummaryAndIsRemembered) {
    const QString path = qs(folder.write("data.csv", plantedCsv(1000)).string());
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &drop);
    settle();
    EXPECT_THAT(textOf("headline"), HasSubstr("1,000 rows"));
    EXPECT_EQ(chart("balance").chart()->bars.size(), 2U);
    QTest::keyClick(&find<QTableView>("amounts"), Qt::Key_C, Qt::ControlModifier);
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr("\ncount\t1,000\t"));
    EXPECT_EQ(recentFiles().front(), path);
}

TEST_F(Exploring, AFeatureEnlargesZoomsAndSwitchesOff) {
    open(folder.write("data.csv", plantedCsv(1000)));
    auto& grid = find<QListView>("features");
    EXPECT_EQ(grid.model()->index(0, 0).data(), "risk") << "it separates best";
    clickCell(grid, 0);
    auto& large = find<ChartView>("feature");
    EXPECT_EQ(chart("feature").chart()->lines[0].points.size(), 200U);
    const auto at = [&](double x) { return large.frame().pixel({x, 0.02}).toPoint(); };
    QTest::mousePress(&large, Qt::LeftButton, Qt::ShiftModifier, at(0));
    QTest::mouseMove(&large, at(1));
    QTest::mouseRelease(&large, Qt::LeftButton, Qt::ShiftModifier, at(1));
    settle();
    EXPECT_NEAR(large.chart()->x.min, 0, 0.05);
    EXPECT_NEAR(large.chart()->x.max, 1, 0.05);
    click("leaveOut");
    settle();
    EXPECT_THAT(textOf("headline"), HasSubstr("5 features"));

    click("showColumns");
    clickCell(find<QTableView>("columns"), 1, 3);
    EXPECT_THAT(textOf("headline"), HasSubstr("6 features"));
}

TEST_F(Exploring, QuickChangesAllApply) {
    open(folder.write("data.csv", plantedCsv(1000)));
    window.workspace().setFeature(0, false);
    window.workspace().setFeature(2, false);
    settle();
    EXPECT_THAT(textOf("headline"), HasSubstr("4 features"));
}

TEST_F(Exploring, OneClickUndoesAFinding) {
    std::string csv = "id,x,fraud\n";
    for (int row = 1; row <= 200; ++row) {
        csv += fmt::format("{},{}.5,{:d}\n", row, row * 7 % 211, row > 180);
    }
    open(folder.write("data.csv", csv));
    EXPECT_THAT(textOf("headline"), HasSubstr("1 feature"));
    click("undo");
    settle();
    EXPECT_THAT(textOf("headline"), HasSubstr("2 features"));
}

TEST_F(Exploring, RowsFilterSortAndCopyAsText) {
    open(folder.write("data.csv", "<b>x</b>,amount,fraud\n=1+1,5,0\nb,700,1\nc,90,0\n"));
    find<QTabWidget>("exploreTabs").setCurrentIndex(5);
    type("filter", "amount < 100");
    auto& rows = find<QTableView>("rows");
    rows.horizontalHeader()->setSortIndicator(2, Qt::DescendingOrder);
    settle();
    QTest::keyClick(&rows, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&rows, Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(),
              "Row\t<b>x</b>\tamount\tfraud\n3\tc\t90\t0\n1\t'=1+1\t5\t0\n");
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        EXPECT_TRUE(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
    }
}

TEST_F(Exploring, AnAmbiguousFileIsAskedAbout) {
    open(folder.write("data.csv",
                      "date,x,fraud\n01/02/2024,1.5,0\n03/04/2024,2.5,1\n02/05/2024,3.5,0\n"));
    EXPECT_EQ(window.workspace().open(), nullptr);
    find<QRadioButton>().click();
    acceptDialog();
    EXPECT_TRUE(window.workspace().open()->source.read.dateOrder);
}

TEST_F(Exploring, WithManyClassesTheUserPicksOne) {
    open(folder.write("data.csv", "x,class\n1.5,a\n2.5,b\n3.5,c\n4.5,a\n5.5,b\n6.5,c\n7.5,a\n"));
    EXPECT_FALSE(window.findChild<QWidget*>("balance")->isVisible());
    pick("positive", "b");
    EXPECT_TRUE(chart("balance").chart());
    EXPECT_EQ(window.workspace().open()->data->positives, 2U);
}

TEST_F(Exploring, ABadFileLeavesTheOpenDataAndResults) {
    openAndRun({"cart"});
    const auto shown = tuner.comparison();
    for (const auto& path :
         {folder / "absent.csv", folder.write("empty.csv", ""),
          folder.write("binary.csv", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", 20)),
          folder.write("cut.csv", "a,b,fraud\n1,2,0\n3,4,1\n5,")}) {
        window.workspace().openData({path});
        settle();
        EXPECT_THAT(banner(), HasSubstr(path.filename().string()));
        EXPECT_EQ(tuner.comparison(), shown);
    }
}

TEST_F(Exploring, EveryPageSurvivesDegenerateTables) {
    for (const char* csv : {"x,fraud\n1,0\n2,0\n", "x,y,fraud\n,,0\n,,1\n,,0\n", "x\n5\n",
                            "x,amount,fraud\n1e308,,1\n-1e308,,0\n0,,0\n"}) {
        window.workspace().openData({folder.write("odd.csv", csv)});
        settle();
        ASSERT_NE(window.workspace().open(), nullptr) << banner();
        evaluation.run();
        settle();
        EXPECT_THAT(banner(), testing::AnyOf(HasSubstr("odd.csv"), HasSubstr("Tick at least one")))
            << csv;
        for (const auto page :
             {MainWindow::Explore, MainWindow::Evaluate, MainWindow::Explain, MainWindow::Score}) {
            window.showPage(page);
            settle();
            EXPECT_FALSE(window.grab().isNull());
        }
    }
}

} // namespace
} // namespace fraudlens::test

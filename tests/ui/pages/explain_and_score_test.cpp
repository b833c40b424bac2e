#include "core/base/format.h"
#include "core/io/read_table.h"
#include "core/present/figures.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableView>
#include <sys/stat.h>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class AtWork : public WindowTest {
protected:
    const QAbstractItemModel& rows() { return *find<QTableView>("rows").model(); }

    void answer(QMessageBox::StandardButton button) {
        find<QMessageBox>().button(button)->click();
        settle();
    }
};

TEST_F(AtWork, AMatrixCellListsItsRowsWhichFollowTheSlider) {
    openAndRun({"forest"});
    const ThresholdCurve curve = tuner.chosen()->tuning->curve;
    click("caught");
    settle();
    EXPECT_EQ(rows().rowCount(), curve.at(tuner.policy().threshold).counts.tp);
    EXPECT_THAT(
        textOf("reason"),
        StartsWith("Scores " + formatScore(rows().index(0, 1).data(Qt::EditRole).toDouble())));
    EXPECT_TRUE(chart("reasons").chart() && chart("value").chart());
    type("threshold", "0.9");
    EXPECT_EQ(rows().rowCount(), curve.at(0.9).counts.tp);

    click("costliest");
    settle();
    EXPECT_EQ(rows().rowCount(), curve.at(0.9).counts.fn);
    EXPECT_GT(rows().index(0, 7).data().toDouble(), rows().index(1, 7).data().toDouble());
    click("exportRows");
    chooseFile(folder / "missed.csv");
    EXPECT_EQ(readTable(folder / "missed.csv").rowCount, curve.at(0.9).counts.fn);
}

TEST_F(AtWork, ImportanceLeadsToARunWithTheTopColumns) {
    openAndRun({"logistic"});
    trigger("explain");
    find<QTabWidget>("explainTabs").setCurrentIndex(1);
    settle();
    EXPECT_EQ(chart("importance").chart()->y.names.front().label, "risk");
    EXPECT_TRUE(chart("response").chart());
    find<QSpinBox>("top").setValue(2);
    click("runWithTop");
    settle();
    EXPECT_TRUE(tuner.comparison()->find("logistic:top=2")->result.complete());
}

TEST_F(AtWork, RulesCopyAsSql) {
    openAndRun({"rules"});
    trigger("explain");
    find<QTabWidget>("explainTabs").setCurrentIndex(2);
    settle();
    click("copySql");
    settle();
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr("SELECT"));
}

TEST_F(AtWork, WithoutALabelUnusualRowsAreRanked) {
    open(folder.write("data.csv",
                      "a,b\n1.1,2.2\n1.2,2.1\n1.3,2.3\n90.5,-70.5\n1.15,2.25\n1.25,2.15\n"));
    click("next");
    settle();
    EXPECT_EQ(rows().index(0, 0).data(), "4");
    EXPECT_THAT(textOf("reason"), HasSubstr("because"));
}

TEST_F(AtWork, ASavedModelScoresAFileAndATypedRow) {
    openAndRun({"forest"});
    trigger("score");
    click("fitAndSave");
    chooseFile(folder / "m");
    EXPECT_TRUE(exists(folder / "m.flmodel"));
    click("scoreFile");
    chooseFile(folder.write("new.csv", plantedCsv(500, 2)));
    waitFor([&] { return rows().index(0, 2).data().toString().contains("risk"); });
    EXPECT_THAT(textOf("scoreSummary"),
                HasSubstr(formatCount(rows().rowCount()) + " alerts in 500 rows"));
    EXPECT_THAT(textOf("verdict"), StartsWith("Alert."));
    click("exportScored");
    chooseFile(folder / "scored.csv");
    EXPECT_EQ(readTable(folder / "scored.csv").columns.back().name, "reasons");

    QGuiApplication::clipboard()->setText("0,-1,0,till,s1,20");
    click("paste");
    settle();
    EXPECT_THAT(textOf("verdict"), StartsWith("No alert."));
    type("field", "much");
    EXPECT_THAT(textOf("verdict"), HasSubstr("noise1"));

    trigger("report");
    type("reportAuthor", "Risk team");
    EXPECT_EQ(tuner.setup().report.author, "Risk team");
    chooseFile(folder / "r.pdf");
    EXPECT_THAT(readBytes(folder / "r.pdf"), StartsWith("%PDF"));
}

TEST_F(AtWork, AWholeTreeDoesFarBetterOnItsTrainingRows) {
    openAndRun({"cart"});
    const QAbstractItemModel& table = *find<QTableView>("ranking").model();
    EXPECT_NE(table.headerData(2, Qt::Horizontal), "Training AP");
    const QVariant tested = table.index(0, 1).data();
    click("trainingAp");
    settle();
    EXPECT_EQ(table.headerData(2, Qt::Horizontal), "Training AP");
    const AreaSpreads& areas = tuner.chosen()->areas;
    EXPECT_EQ(table.index(0, 2).data().toString().toStdString(),
              formatSpread(areas.trainingAveragePrecision));
    EXPECT_EQ(areas.trainingAveragePrecision.folds.size(), 3U);
    EXPECT_GT(areas.trainingAveragePrecision.mean, areas.averagePrecision.mean + 0.1);
    EXPECT_EQ(table.index(0, 1).data(), tested);
    EXPECT_FALSE(evaluation.canScoreTrainingRows());
}

TEST_F(AtWork, ATreeIsDrawnBesideTheSummaryOfItsReasons) {
    openAndRun({"cart"});
    trigger("explain");
    find<QTabWidget>("explainTabs").setCurrentIndex(2);
    settle();
    const ChartSpec& tree = *chart("tree").chart();
    EXPECT_THAT(tree.boxedTexts.front().text.toStdString(), StartsWith("All training rows"));
    EXPECT_EQ(tree.lines.size() + 1, tree.boxedTexts.size());
    EXPECT_THAT(chart("learnedChart").chart()->y.names.front().label.toStdString(),
                testing::AnyOf("risk", "channel"));
}

TEST_F(AtWork, ARuleJoinsTheComparisonOnceItIsSound) {
    openAndRun({"cart"});
    click("add");
    trigger("addRule");
    find<QLineEdit>("rule").setText("noise1 > 0 or nose2 < 0");
    acceptDialog();
    EXPECT_EQ(find<QLineEdit>("rule").selectedText().toStdString(), "nose2 < 0");
    find<QLineEdit>("rule").setText("noise1 > 0 or channel = web");
    acceptDialog();
    settle();
    ASSERT_EQ(tuner.comparison()->standings.size(), 2U);
    EXPECT_TRUE(tuner.comparison()->standings[1].hasOwnPolicy());
}

TEST_F(AtWork, AKeptRuleIsNamedEditedSavedAndRemoved) {
    openAndRun({"cart"});
    window.workspace().testAsRule("noise1 > 0");
    settle();
    const auto cell = [&](int column) {
        return find<QTableView>("rules").model()->index(0, column).data().toString().toStdString();
    };
    const auto alertsAbove = [&](double least) {
        const Table& table = window.workspace().open()->table();
        return formatCount(std::ranges::count_if(table.columns[table.require("noise1")].numbers,
                                                 [&](double value) { return value > least; }));
    };
    EXPECT_EQ(cell(0), "Selection 1 (chosen on all rows):  noise1 > 0");
    EXPECT_EQ(cell(1), alertsAbove(0));
    EXPECT_THAT(textOf("rulesNote"), HasSubstr("looks better than it is"));

    click("editRule");
    find<QLineEdit>("rule").setText("noise1 > 0.5");
    find<QLineEdit>("ruleName").setText("Noisy <b>");
    acceptDialog();
    settle();
    EXPECT_EQ(cell(1), alertsAbove(0.5));
    window.workspace().exportReport(folder / "r.html");
    window.workspace().saveProject(folder / "p.fraudlens");
    settle();
    EXPECT_THAT(readBytes(folder / "r.html"),
                testing::AllOf(HasSubstr("Noisy &lt;b&gt; (chosen on all rows)"),
                               HasSubstr("looks better than it is")));

    const Entry kept = evaluation.entries().back().entry;
    click("removeRule");
    settle();
    EXPECT_EQ(tuner.comparison()->standings.size(), 1U);
    window.workspace().openProject(folder / "p.fraudlens");
    settle();
    EXPECT_EQ(tuner.comparison()->standings.back().result.entry, kept);
}

TEST_F(AtWork, ASelectionThatNamesTheLabelIsNoRule) {
    openAndRun({"cart"});
    window.workspace().testAsRule(window.workspace().open()->data->labelColumn + " = 1");
    EXPECT_THAT(banner(), HasSubstr("is the label"));
    EXPECT_FALSE(evaluation.entries().back().entry.isRule());
}

TEST_F(AtWork, ScoredAlertsAreReviewedAndAVerdictCanBeUndone) {
    openAndRun({"forest"});
    trigger("score");
    click("fitAndSave");
    chooseFile(folder / "m");
    trigger("review");
    click("newBook");
    chooseFile(folder / "b");
    trigger("score");
    click("scoreFile");
    chooseFile(folder.write("new.csv", plantedCsv(500, 2)));
    trigger("review");
    settle();
    EXPECT_THAT(textOf("caseReasons"), StartsWith("Raised by"));
    EXPECT_EQ(find<QTableView>("caseRows").model()->index(0, 0).data().toString().left(9),
              "this case");
    {
        // Another program holds the book, which must stall neither the window nor the verdict.
        review::Database other(folder / "b.flbook", false);
        other.transact([&] {
            click("fraud");
            click("legitimate");
            QTest::qWait(20);
            EXPECT_THAT(textOf("reviewProgress"), StartsWith("0 of"));
        });
    }
    settle();
    EXPECT_THAT(textOf("reviewProgress"), HasSubstr("Precision so far is 50"));
    click("undoVerdict");
    settle();
    const auto cases = CaseBook(folder / "b.flbook", CaseBook::IfAbsent::Refuse).cases();
    ASSERT_GT(cases.size(), 2U);
    EXPECT_EQ(cases[0].verdict, CaseVerdict::Fraud);
    EXPECT_EQ(cases[1].verdict, CaseVerdict::Open);

    Workspace& workspace = window.workspace();
    workspace.saveProject(folder / "p.fraudlens", {});
    settle();
    workspace.desk().open(folder / "other.flbook");
    settle();
    workspace.saveProject(folder / "other.fraudlens", {});
    settle();
    open(folder / "p.fraudlens");
    settle();
    EXPECT_EQ(workspace.desk().cases().size(), cases.size());
}

TEST_F(AtWork, EscapeClosesAListAndCancelsNothing) {
    openAndRun({"logistic"});
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    int cancels = 0;
    const QObject listener;
    QObject::connect(window.findChild<QAction*>("cancelWork"), &QAction::triggered, &listener,
                     [&] { ++cancels; });
    auto& goals = find<QComboBox>("goal");
    goals.showPopup();
    QTest::keyClick(window.windowHandle(), Qt::Key_Escape);
    settle();
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
    EXPECT_EQ(cancels, 0);
}

TEST_F(AtWork, AProjectShowsItsResultsWhileItsDataLoads) {
    openAndRun({"logistic"});
    window.workspace().saveProject(folder / "p.fraudlens");
    settle();
    // A pipe that nobody writes to never finishes loading.
    std::filesystem::remove(folder / "data.csv");
    ASSERT_EQ(::mkfifo((folder / "data.csv").c_str(), S_IRUSR | S_IWUSR), 0);
    window.workspace().openProject(folder / "p.fraudlens");
    const QWidget* preview = window.findChild<QWidget*>("resultsPreview");
    waitFor([&] { return preview->isVisible(); });
    const ChartSpec& saved = *chart("savedCurves").chart();
    ASSERT_EQ(saved.lines.size(), 1U);
    EXPECT_EQ(saved.lines[0].points.back().x, 1);
    EXPECT_TRUE(window.workspace().isChangingData());
    EXPECT_EQ(find<QTableView>("savedRanking").model()->index(0, 0).data(), "Logistic regression");
    trigger("cancelWork");
    settle();
    EXPECT_FALSE(preview->isVisible());

    int changes = 0;
    const QObject listener;
    QObject::connect(&window.workspace().activities(), &Activities::changed, &listener,
                     [&] { ++changes; });
    QTest::qWait(20);
    EXPECT_EQ(changes, 0) << "An idle window must rest.";
}

TEST_F(AtWork, ClosingAsksFirstAndAProjectReopensWithoutRunning) {
    openAndRun({"cart", "logistic"});
    type("threshold", "0.99996");
    const fraudlens::Setup setup = tuner.setup();
    const double seconds = tuner.chosen()->result.seconds();
    EXPECT_FALSE(window.close());
    answer(QMessageBox::Cancel);
    window.close();
    answer(QMessageBox::Save);
    chooseFile(folder / "p");
    EXPECT_FALSE(window.isVisible());

    window.show();
    trigger("openSimulated");
    settle();
    std::filesystem::rename(folder / "data.csv", folder / "moved.csv");
    open(folder / "p.fraudlens");
    answer(QMessageBox::Open);
    chooseFile(folder / "moved.csv");
    EXPECT_EQ(tuner.setup(), setup);
    EXPECT_EQ(tuner.chosen()->result.seconds(), seconds);
    EXPECT_FALSE(evaluation.needsRun());
    EXPECT_EQ(find<QLineEdit>("threshold").text(), "0.99996");
    trigger("copyCommand");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                HasSubstr("moved.csv --models logistic,cart --folds 3"));
}

TEST_F(AtWork, AProjectRemembersItsSavedModel) {
    openAndRun({"cart"});
    window.workspace().fitAndSave(folder / "m.flmodel");
    settle();
    trigger("save");
    chooseFile(folder / "p.fraudlens");
    window.workspace().scorer().openModel(sourcePath("tests/formats/1/knn.flmodel"));
    settle();
    window.workspace().openProject(folder / "p.fraudlens");
    settle();
    EXPECT_EQ(window.workspace().scorer().model()->entry.id, "cart");
    EXPECT_FALSE(window.workspace().hasUnsavedResults());
}

TEST_F(AtWork, SmallAndUnlabelledFilesTrainAtAStatedThreshold) {
    for (const auto& [csv, id] : {std::pair("x,fraud\n1.5,0\n2.5,0\n9.5,1\n3.5,0\n", "forest"),
                                  {"x,y\n1.5,2.5\n2.5,1.5\n9.5,7.5\n3.5,2.5\n", "isolation"}}) {
        open(folder.write("small.csv", csv));
        trigger("score");
        click("fitAndSave");
        acceptDialog();
        chooseFile(folder / id);
        EXPECT_EQ(window.workspace().scorer().model()->entry.id, id);
        EXPECT_THAT(textOf("modelSentence"), HasSubstr("nothing is promised"));
    }
}

TEST_F(AtWork, AVersion1ProjectShowsItsResultsAndCanRunAgain) {
    open(sourcePath("tests/formats/1/project.fraudlens"));
    EXPECT_FALSE(evaluation.outOfDate());
    EXPECT_TRUE(tuner.chosen()->tuning->checked);
    EXPECT_THAT(textOf("outOfDate"), HasSubstr("an earlier FraudLens"));
    click("run");
    settle();
    EXPECT_FALSE(evaluation.needsRun());
}

TEST_F(AtWork, NothingIsWrittenFromResultsThatAreGone) {
    openAndRun({"cart"});
    window.workspace().openData({});
    settle();
    window.workspace().exportReport(folder / "r.pdf");
    EXPECT_THAT(banner(), HasSubstr("nothing was written"));
}

TEST_F(AtWork, AProjectOpensThoughItsDataLostANamedColumn) {
    openAndRun({"cart"});
    window.workspace().setFeature(0, false);
    settle();
    trigger("save");
    chooseFile(folder / "p.fraudlens");
    folder.write("data.csv", plantedCsv(900).replace(0, 6, "other"));
    open(folder / "p.fraudlens");
    EXPECT_THAT(banner(), HasSubstr("set aside"));
    EXPECT_TRUE(evaluation.outOfDate());
    EXPECT_TRUE(chart("curves").chart());
}

TEST_F(AtWork, ChangedDataMarksAProjectsResultsOutOfDate) {
    openAndRun({"cart"});
    trigger("save");
    chooseFile(folder / "p.fraudlens");
    folder.write("data.csv", plantedCsv(900, 3));
    open(folder / "p.fraudlens");
    EXPECT_THAT(banner(), HasSubstr("has changed"));
    EXPECT_THAT(textOf("outOfDate"), HasSubstr("out of date"));
    EXPECT_TRUE(chart("curves").chart());
    click("run");
    settle();
    EXPECT_EQ(tuner.chosen()->tuning->tested->ranked.size(), 900U);
}

} // namespace
} // namespace fraudlens::test

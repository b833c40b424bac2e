#include "core/base/format.h"
#include "core/base/random.h"
#include "core/io/read_table.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/text.h"

#include <QClipboard>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QTabBar>
#include <QTableView>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Evaluating : public WindowTest {
protected:
    [[nodiscard]] Confusion counts() const {
        return tuner.chosen()->tuning->withRules.countsUnder(tuner.policy());
    }

    void expectControlsAgree() {
        const double shown = parseExact(find<QLineEdit>("threshold").text().toStdString()).value();
        EXPECT_EQ(tuner.chosen()->tuning->curve.at(shown).counts.alerts(), counts().alerts());
        EXPECT_EQ(chart("curves").chart()->marker->x, counts().recall());
        EXPECT_EQ(find<QPushButton>("caught").text().toStdString(),
                  formatCount(counts().tp) + " caught");
        EXPECT_THAT(textOf("sentence"),
                    HasSubstr(formatCount(counts().alerts(), "alert", "alerts")));
    }
};

TEST_F(Evaluating, TheMainJobFromOpeningToExport) {
    click("open");
    chooseFile(folder.write("cards.csv", plantedCsv(6000)));
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("cards.csv"));
    click("next");
    tickOnly({"handmade", "forest", "knn"});

    // The slider moves at the first curve, while the run goes on.
    std::optional<double> draggedEarly;
    const auto streaming = QObject::connect(&tuner, &Tuner::thresholdChanged, &window, [&] {
        if (!draggedEarly && tuner.chosen() != nullptr && !tuner.comparison()->complete()) {
            draggedEarly = 0;
            EXPECT_TRUE(find<ChartView>("curves").chart() && find<ChartView>("boxes").chart());
            QTest::keyClick(&find<QSlider>("slider"), Qt::Key_Home);
            draggedEarly = tuner.policy().threshold;
        }
    });
    click("run");
    settle();
    QObject::disconnect(streaming);
    EXPECT_EQ(draggedEarly, tuner.policy().threshold);
    auto& ranking = find<QTableView>("ranking");
    ASSERT_EQ(ranking.model()->rowCount(), 3);
    QTest::mouseClick(ranking.viewport(), Qt::LeftButton, {},
                      ranking.visualRect(ranking.model()->index(0, 0)).center());
    click("goToGoal");
    settle();
    const double bestF1 = counts().f1();

    auto& curves = find<ChartView>("curves");
    const int sliderBefore = find<QSlider>("slider").value();
    QTest::mousePress(&curves, Qt::LeftButton, {},
                      chart("curves").frame().pixel({counts().recall(), 0.9}).toPoint());
    QTest::mouseMove(&curves, curves.frame().pixel({0.3, 0.95}).toPoint());
    QTest::mouseRelease(&curves, Qt::LeftButton);
    EXPECT_NEAR(counts().recall(), 0.3, 0.1);
    EXPECT_GT(find<QSlider>("slider").value(), sliderBefore);
    EXPECT_LT(counts().f1(), bestF1);
    expectControlsAgree();

    trigger("exportPicture");
    acceptDialog();
    chooseFile(folder / "curve");
    EXPECT_EQ(QImage(qs((folder / "curve.png").string())).size(), QSize(1800, 1200));
    trigger("exportScores");
    chooseFile(folder / "scores.csv");
    EXPECT_EQ(readTable(folder / "scores.csv").rowCount, 18'000U);
    trigger("exportFigures");
    chooseFile(folder / "figures.csv");
    EXPECT_THAT(readBytes(folder / "figures.csv"), HasSubstr("\nforest,30,0."));
    trigger("copyChart");
    EXPECT_FALSE(QGuiApplication::clipboard()->image().isNull());
}

TEST_F(Evaluating, SliderBoxAndMarkerMoveTogether) {
    openAndRun({"logistic"});
    const Confusion atGoal = counts();
    QTest::keyClick(&find<QSlider>("slider"), Qt::Key_Left);
    EXPECT_EQ(counts().alerts(), atGoal.alerts() + 1);
    expectControlsAgree();
    type("threshold", find<QLineEdit>("threshold").text());
    EXPECT_EQ(counts().alerts(), atGoal.alerts() + 1);
    type("threshold", "0.05");
    EXPECT_EQ(tuner.policy().threshold, 0.05);
    expectControlsAgree();
    type("threshold", "high");
    EXPECT_THAT(banner(), HasSubstr("not a number"));
    click("goToGoal");
    settle();
    EXPECT_EQ(counts().f1(), atGoal.f1());
    auto& views = find<QTabBar>("views");
    for (int view = 1; view < 5; ++view) {
        views.setCurrentIndex(view);
        EXPECT_TRUE(chart("curves").chart()->marker) << view;
    }
}

TEST_F(Evaluating, TickingOneMoreModelRunsOnlyThatModel) {
    openAndRun({"cart"});
    const ModelResult before = tuner.chosen()->result;
    tickOnly({"cart", "logistic"});
    settle();
    EXPECT_EQ(tuner.comparison()->find("cart")->result, before);
    EXPECT_TRUE(tuner.comparison()->find("logistic")->result.complete());
}

TEST_F(Evaluating, SmoteAndOtherSettingsStandBesideTheModel) {
    openAndRun({"cart"});
    find<QListWidget>("models").setCurrentRow(4);
    click("add");
    auto& menu = find<QMenu>();
    QTest::mouseClick(&menu, Qt::LeftButton, {},
                      menu.actionGeometry(menu.actions().front()).center());
    settle();
    auto& list = find<QListWidget>("models");
    EXPECT_EQ(evaluation.entries()[list.currentRow()].entry.id, tuner.chosen()->id());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(list.count() - 1)).bottomRight() -
                          QPoint(20, 5));
    EXPECT_EQ(tuner.chosen()->id(), "cart:balance=smote");
    click("settings");
    find<QDoubleSpinBox>("depth").setValue(2);
    acceptDialog();
    ASSERT_EQ(tuner.placings().size(), 2U);
    EXPECT_TRUE(tuner.comparison()->find("cart:depth=2:balance=smote")->result.complete());
}

TEST_F(Evaluating, GoalsMoveTheSliderAndARefusedOneChangesNothing) {
    openAndRun({"logistic"});
    pick("goal", "Alerts in all");
    type("goalValue", "40");
    EXPECT_EQ(counts().alerts(), 40);
    EXPECT_THAT(textOf("trust"), HasSubstr("on new rows"));
    const fraudlens::Setup before = tuner.setup();
    type("goalValue", "0");
    EXPECT_THAT(textOf("refusal"), HasSubstr("The nearest is 1 alert"));
    pick("goal", "Greatest savings");
    EXPECT_THAT(textOf("refusal"), HasSubstr("cost of one review"));
    type("reviewCost", "-1");
    EXPECT_THAT(textOf("refusal"), HasSubstr("negative"));
    EXPECT_EQ(tuner.setup(), before);
    type("reviewCost", "20");
    EXPECT_EQ(tuner.setup().aim.goal, parseGoal("savings"));
    type("trueShare", "0.5");
    EXPECT_NEAR(counts().positives() / counts().rows(), 0.005, 1e-12);
}

TEST_F(Evaluating, AChangeMarksResultsOutOfDateAndUndoingItRestoresThem) {
    openAndRun({"cart"});
    window.workspace().setFeature(0, false);
    settle();
    EXPECT_THAT(textOf("outOfDate"), HasSubstr("out of date"));
    EXPECT_TRUE(chart("curves").chart());
    window.workspace().setFeature(0, true);
    settle();
    EXPECT_FALSE(evaluation.outOfDate());

    click("validation");
    pick("protocol", "Stratified");
    find<QDoubleSpinBox>("folds").setValue(400);
    acceptDialog();
    click("run");
    EXPECT_THAT(banner(), HasSubstr("most folds possible"));
    EXPECT_TRUE(tuner.chosen()->result.complete());
}

TEST_F(Evaluating, AnotherToolsScoreIsNoFeatureWhileItIsCompared) {
    openAndRun({"cart"});
    const auto isFeature = [&](std::size_t column) {
        return window.workspace().open()->roles.columns[column].feature;
    };
    const ModelResult before = tuner.chosen()->result;
    evaluation.addEntry(scoreColumnEntry("amount"));
    settle();
    EXPECT_THAT(banner(), HasSubstr("stays a feature"));
    EXPECT_EQ(tuner.comparison()->find("cart")->result, before);
    evaluation.addEntry(scoreColumnEntry("risk"));
    settle();
    EXPECT_THAT(banner(), HasSubstr("risk is left out"));
    EXPECT_FALSE(isFeature(1));
    EXPECT_EQ(tuner.chosen()->id(), "column=risk");
    expectControlsAgree();
    evaluation.setTicked(evaluation.entries().size() - 1, false);
    settle();
    EXPECT_TRUE(isFeature(1));
    EXPECT_EQ(tuner.chosen()->result.folds[0]->scores, before.folds[0]->scores);
}

TEST_F(Evaluating, ASetGoalRanksTheModelsAndIsCopiedWithTheCommand) {
    openAndRun({"cart", "logistic"});
    EXPECT_THAT(window.workspace().command().toStdString(), HasSubstr("--rank-by ap"));
    pick("goal", "Alerts in all");
    EXPECT_EQ(tuner.rankBy(), RankBy::Goal);
    EXPECT_THAT(window.workspace().command().toStdString(),
                HasSubstr("--goal alerts:100 --rank-by goal"));
}

TEST_F(Evaluating, ByTimeShowsItsTimelineAndApPerWindow) {
    click("simulated");
    settle();
    click("next");
    click("validation");
    pick("protocol", "By time");
    find<QDoubleSpinBox>("gapDays").setValue(0);
    acceptDialog();
    EXPECT_EQ(chart("timeline").chart()->blocks.size(), 16U);
    tickOnly({"handmade"});
    click("run");
    settle();
    find<QTabBar>("views").setCurrentIndex(5);
    EXPECT_EQ(chart("curves").chart()->diamonds.size(), 8U);
}

TEST_F(Evaluating, StressCancellingAndRestartingEndsInAFreshRunsResults) {
    open(folder.write("data.csv", plantedCsv(2000)));
    click("next");
    evaluation.setValidation(foldsOf(4));
    tickOnly({"forest", "knn"});
    Random random(2);
    for (int round = 0; round < 25; ++round) {
        evaluation.run();
        QTest::qWait(static_cast<int>(random.below(12)));
        evaluation.setTicked(1, round % 2 == 1);
        evaluation.cancel();
        const std::optional<Results> atCancel = evaluation.results();
        settle();
        EXPECT_TRUE(!atCancel || evaluation.results()->models == atCancel->models)
            << "a late curve arrived";
    }
    evaluation.run();
    settle();
    const Comparison fresh =
        comparisonOf(datasetOf(plantedCsv(2000)), {"forest", "knn"}, foldsOf(4));
    for (const Standing& standing : fresh.standings) {
        EXPECT_EQ(tuner.comparison()->find(standing.id())->areas.averagePrecision.folds,
                  standing.areas.averagePrecision.folds);
    }
    EXPECT_EQ(banner(), "");
}

} // namespace
} // namespace fraudlens::test

#include "core/base/format.h"
#include "core/scoring/model_file.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTableView>
#include <fstream>

namespace fraudlens::test {
namespace {

class SettingAPolicy : public WindowTest {
protected:
    SettingAPolicy() { openAndRun({"logistic"}); }

    [[nodiscard]] Confusion counts() const {
        return tuner.chosen()->tuning->countsAt(tuner.statedPolicy());
    }

    void addRule(const QString& condition, const QString& use) {
        click("add");
        trigger("addRule");
        find<QLineEdit>("rule").setText(condition);
        pick("ruleUse", use);
        acceptDialog();
        settle();
    }

    void expectBandsAgree() {
        const Confusion now = counts();
        EXPECT_EQ(find<QPushButton>("caughtByBlock").text().toStdString(),
                  formatCount(now.blockedTp) + "\nblocked");
        EXPECT_EQ(find<QPushButton>("reviewedInError").text().toStdString(),
                  formatCount(now.fp - now.blockedFp) + "\nreviewed");
        const Marker& marker = chart("curves").chart()->marker.value();
        EXPECT_EQ(marker.x, now.recall());
        EXPECT_EQ(marker.second.value().x, now.blocksAlone().recall());
    }
};

TEST_F(SettingAPolicy, TheSecondHandleMovesTheBlocksAndGoesAgain) {
    EXPECT_THROW(find<QLineEdit>("blockThreshold"), std::runtime_error);
    click("addBlocks");
    settle();
    const Policy before = tuner.policy();
    ASSERT_TRUE(before.blocksByScore());
    expectBandsAgree();

    auto& slider = find<QSlider>("slider");
    const double blocks = counts().blocks();
    QTest::mouseClick(&slider, Qt::LeftButton, {}, {slider.width() - 12, slider.height() / 2});
    EXPECT_LT(counts().blocks(), blocks);
    EXPECT_EQ(tuner.policy().threshold, before.threshold);
    const double fewer = counts().blocks();
    QTest::keyClick(&slider, Qt::Key_Left, Qt::ShiftModifier);
    EXPECT_EQ(counts().blocks(), fewer + 1);
    expectBandsAgree();

    click("removeBlocks");
    settle();
    EXPECT_FALSE(tuner.policy().blocksByScore());
    EXPECT_FALSE(chart("curves").chart()->marker->second);
    EXPECT_EQ(find<QPushButton>("caught").text().toStdString(),
              formatCount(counts().tp) + " caught");
}

TEST_F(SettingAPolicy, ARuleCountsInEveryFigureAndIsSavedWithTheModelAndTheProject) {
    addRule("risk > 2.5", "Block these rows");
    ASSERT_GT(counts().blocks(), 0);
    expectBandsAgree();
    EXPECT_EQ(find<QTableView>("policyRules").model()->index(0, 2).data().toString().toStdString(),
              formatCount(counts().blocks()));
    EXPECT_EQ(tuner.comparison()->standings.back().result.entry.name, "Rules alone");

    Workspace& workspace = window.workspace();
    tuner.select("logistic");
    workspace.fitAndSave(folder / "m.flmodel");
    workspace.saveProject(folder / "p.fraudlens");
    settle();
    const TrainedModel saved = loadModel(folder / "m.flmodel");
    EXPECT_EQ(saved.policy, tuner.policy());
    EXPECT_EQ(saved.rules, tuner.aim().rules);
    const Confusion before = counts();

    // Its figures outlast the data.
    std::ofstream(workspace.open()->source.path) << plantedCsv(700, 5);
    workspace.openProject(folder / "p.fraudlens");
    settle();
    ASSERT_TRUE(evaluation.outOfDate());
    EXPECT_EQ(counts().blocks(), before.blocks());
    EXPECT_EQ(counts().tp, before.tp);
}

TEST_F(SettingAPolicy, RemovingTheLastRuleLeavesThePageAsItWas) {
    const Confusion before = counts();
    addRule("risk > 0", "Send these rows to review");
    click("removePolicyRule");
    settle();
    EXPECT_EQ(tuner.comparison()->standings.size(), 1U);
    EXPECT_EQ(counts().alerts(), before.alerts());
    EXPECT_THROW(find<QTableView>("policyRules"), std::runtime_error);
}

} // namespace

} // namespace fraudlens::test

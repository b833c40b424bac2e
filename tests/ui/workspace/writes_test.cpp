#include "tests/ui/support/window_fixture.h"

#include <QAbstractButton>
#include <QEventLoop>
#include <QMessageBox>
#include <QTimer>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Writing : public WindowTest {
protected:
    Writing() { openAndRun({"cart"}); }

    void expectRefusedAndWhole(const std::filesystem::path& path, const std::string& bytes) {
        settle();
        EXPECT_THAT(banner(), HasSubstr(path.filename().string() + ": it is an input"));
        EXPECT_TRUE(readBytes(path) == bytes) << path;
    }

    Workspace& workspace = window.workspace();
};

TEST_F(Writing, ASecondSaveLetsTheFirstFinish) {
    workspace.saveProject(folder / "a.fraudlens");
    workspace.saveProject(folder / "b.fraudlens");
    workspace.fitAndSave(folder / "a.flmodel");
    workspace.fitAndSave(folder / "b.flmodel");
    settle();
    for (const char* name : {"a.fraudlens", "b.fraudlens", "a.flmodel", "b.flmodel"}) {
        EXPECT_TRUE(exists(folder / name)) << name;
    }
    EXPECT_EQ(workspace.projectPath(), folder / "b.fraudlens");
}

TEST_F(Writing, VerdictsCannotReplaceTheOpenData) {
    workspace.desk().open(folder / "cases.flbook");
    settle();
    workspace.desk().exportVerdicts(folder / "data.csv");
    expectRefusedAndWhole(folder / "data.csv", plantedCsv(1500));
}

TEST_F(Writing, AChartCannotReplaceTheOpenData) {
    create_symlink(folder / "data.csv", folder / "curve.png");
    trigger("exportPicture");
    acceptDialog();
    chooseFile(folder / "curve");
    find<QMessageBox>().button(QMessageBox::Yes)->click();
    expectRefusedAndWhole(folder / "curve.png", plantedCsv(1500));
}

TEST_F(Writing, OnlyItsOwnKindReplacesAProjectOrAModel) {
    for (int turn = 0; turn < 2; ++turn) {
        workspace.saveProject(folder / "p.fraudlens");
        settle();
        EXPECT_THAT(banner(), HasSubstr("Saved"));
        workspace.fitAndSave(folder / "m.flmodel");
        settle();
        EXPECT_THAT(banner(), HasSubstr("Saved"));
    }
    for (const char* name : {"p.fraudlens", "m.flmodel"}) {
        const std::string before = readBytes(folder / name);
        workspace.exportFigures(folder / name);
        expectRefusedAndWhole(folder / name, before);
    }
}

TEST_F(Writing, ACancelledOrFailedWriteLetsTheNextGoOn) {
    workspace.exportReport(folder / "cancelled.pdf");
    workspace.exportFigures(folder / "missing/figures.csv");
    workspace.exportScores(folder / "scores.csv");
    EXPECT_FALSE(window.close());
    workspace.activities().current()->cancel();
    settle();
    EXPECT_FALSE(exists(folder / "cancelled.pdf"));
    EXPECT_TRUE(exists(folder / "scores.csv"));
    EXPECT_THAT(banner(), HasSubstr("missing/figures.csv")) << "a later success hid the failure";
}

TEST_F(Writing, ClosingAtAnyStageOfAReportLeavesNoFile) {
    workspace.saveProject(folder / "p.fraudlens");
    settle();
    // The report is prepared, then has three charts drawn.
    for (int stage = 1; stage <= 4; ++stage) {
        Workspace closing;
        closing.openProject(folder / "p.fraudlens");
        waitFor([&] { return closing.activities().idle() && closing.hasFinishedModel(); });
        QEventLoop loop;
        int begun = 0;
        QObject::connect(&closing.activities(), &Activities::changed, &loop, [&] {
            const BackgroundJob* job = closing.activities().current();
            if (job != nullptr && !job->progress() && ++begun == stage) {
                loop.quit();
            }
        });
        QTimer::singleShot(0, &loop, [&] { closing.exportReport(folder / "r.pdf"); });
        loop.exec();
    }
    EXPECT_FALSE(exists(folder / "r.pdf"));
}

} // namespace
} // namespace fraudlens::test

#include "core/scoring/model_file.h"
#include "tests/support/desk_days.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QTabWidget>
#include <QTableView>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Reviewing : public WindowTest {
protected:
    Reviewing() {
        create_directory(folder / "inbox");
        CaseBook book(folder / "desk.flbook", CaseBook::IfAbsent::Create);
        book.add({.files = {days.payments(0, 76), days.chargebacks(0, 76)}, .model = &model});
        book.setInbox(folder / "inbox");
    }

    const QAbstractItemModel& queue() { return *find<QTableView>("cases").model(); }

    DeskDays days{folder, 2, DeskDays::trainingDays + 78, 80};
    TrainedModel model = days.train("logistic", "alerts-per-day:5");
    Desk& desk = window.workspace().desk();
};

TEST_F(Reviewing, AMorningOpensOnTheInboxsCasesAndSeveralAreJudgedAtOnce) {
    copy(days.payments(76, 77), folder / "inbox");
    copy(days.chargebacks(76, 77), folder / "inbox");
    open(folder / "desk.flbook");
    EXPECT_THAT(banner(), HasSubstr("80 payments are new"));
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("desk.flbook"));
    const int open = queue().rowCount();
    ASSERT_GT(open, 1);
    EXPECT_EQ(queue().index(open - 1, 0).data(), "2024-05-26");
    EXPECT_THAT(textOf("caseTitle"), HasSubstr("2024-05-26"));

    find<QTableView>("cases").selectAll();
    click("legitimate");
    settle();
    EXPECT_EQ(std::ranges::count(desk.cases(), CaseVerdict::Legitimate, &Case::verdict), open);
    EXPECT_THAT(textOf("caseReasons"), HasSubstr("Judged legitimate by"));
    click("undoVerdict");
    settle();
    EXPECT_THAT(textOf("reviewProgress"), StartsWith("0 of"));

    type("caseSearch", "2024-04-0");
    EXPECT_GT(queue().rowCount(), open);
    EXPECT_TRUE(queue().index(0, 0).data().toString().startsWith("2024-04-0"));
}

TEST_F(Reviewing, DroppedFilesAreAddedAndOtherDataClosesTheBook) {
    open(folder / "desk.flbook");
    EXPECT_NE(window.workspace().scorer().model(), nullptr);
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(days.chargebacks(76, 78).c_str()),
                   QUrl::fromLocalFile(days.payments(76, 78).c_str())});
    QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    QDropEvent drop({}, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &drop);
    settle();
    EXPECT_THAT(textOf("bookKept"), HasSubstr("of 78 days"));

    open(days.payments(0, 3));
    EXPECT_TRUE(desk.path().empty());
    EXPECT_EQ(window.workspace().scorer().model(), nullptr);
}

TEST_F(Reviewing, TheMonitorListsWhatWasMissedAndLeadsToARetrain) {
    open(folder / "desk.flbook");
    find<QTabWidget>("reviewTabs").setCurrentIndex(1);
    settle();
    EXPECT_THAT(textOf("deskStatus"), StartsWith("The model is holding"));
    EXPECT_EQ(chart("weeklyRecall").chart()->bands.size(), 1U);

    auto& weeks = find<QTableView>("deskWeeks");
    constexpr int promised = 8;
    EXPECT_EQ(weeks.model()->headerData(promised, Qt::Horizontal).toString(), "Promised");
    EXPECT_THAT(weeks.model()->index(1, promised).data().toString().toStdString(),
                testing::MatchesRegex("[0-9]+–[0-9]+%"));
    const QModelIndex missed = weeks.model()->index(1, 4);
    QTest::mouseClick(weeks.viewport(), Qt::LeftButton, {}, weeks.visualRect(missed).center());
    settle();
    EXPECT_EQ(find<QTableView>("missedRows").model()->rowCount(), missed.data().toInt());
    find<QDialog>("missedDialog").reject();

    click("deskReport");
    chooseFile(folder / "r.pdf");
    EXPECT_THAT(readBytes(folder / "r.pdf"), StartsWith("%PDF"));

    click("retrain");
    settle();
    EXPECT_THAT(textOf("retrainVerdict"), HasSubstr("4 windows"));
    click("useNewModel");
    settle();
    EXPECT_THAT(textOf("deskStatus"), HasSubstr("too early"));
    click("bookMenu");
    trigger("switchBack");
    settle();
    EXPECT_THAT(textOf("deskStatus"), StartsWith("The model is holding"));
}

TEST_F(Reviewing, ASavedModelJoinsTheComparison) {
    saveModel({folder / "m.flmodel"}, model);
    window.workspace().openData({.path = days.payments(-DeskDays::trainingDays, 28),
                                 .lists = {{days.chargebacks(-DeskDays::trainingDays, 78)}}});
    settle();
    trigger("evaluate");
    tickOnly({"cart"});
    click("add");
    trigger("addSavedModel");
    chooseFile(folder / "m.flmodel");
    settle();
    click("run");
    settle();
    ASSERT_NE(tuner.comparison()->find("column=m.flmodel"), nullptr);
    const SplitPlan& plan = *tuner.comparison()->plan;
    EXPECT_GE(plan.reportedCount, 3U);
    EXPECT_GT(plan.testedPeriod()->start, model.trainedUntil());
    EXPECT_TRUE(tuner.comparison()->complete());
}

} // namespace
} // namespace fraudlens::test

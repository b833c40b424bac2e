#include "core/io/simulated.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/number_box.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>
#include <gmock/gmock.h>

#include <fmt/format.h>
#include <sstream>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class RawLogWindow : public WindowTest {
protected:
    /// The simulated log without its labels, and a list of its frauds.
    void openWithList() {
        std::istringstream lines(simulatedCsv({.rows = 12'000}));
        std::string log;
        std::string list = "reference\n";
        for (std::string line; std::getline(lines, line);) {
            log += line.substr(0, line.rfind(',')) + "\n";
            list += line.ends_with(",1") ? line.substr(0, line.find(',')) + "\n" : "";
        }
        open(folder.write("log.csv", log));
        click("labelsFromList");
        chooseFile(folder.write("chargebacks.csv", list));
        settle();
        EXPECT_THAT(textOf("match"),
                    HasSubstr("makes 120 rows positive by transaction_id = reference"));
        click("addFile");
        settle();
    }

    const Dataset& data() { return *window.workspace().open()->data; }
};

TEST_F(RawLogWindow, AnExportIsItsOwnListByACondition) {
    std::string log = "id,amount,Dispute Status\n";
    for (int row = 0; row < 60; ++row) {
        log += fmt::format("ch_{},{},{}\n", row, row * 7 % 23,
                           row % 10 > 0 ? "" : std::array{"lost", "won", "open"}.at(row % 3));
    }
    open(folder.write("export.csv", log));
    click("labelsFromList");
    chooseFile(folder / "export.csv");
    type("positivesWhere", "`Dispute Status` is not null");
    settle();
    EXPECT_THAT(textOf("match"), HasSubstr("makes 6 rows positive by id"));
    click("addFile");
    settle();
    EXPECT_EQ(data().positives, 6U);
}

TEST_F(RawLogWindow, AListGivesTheLabelsAndTheProjectRemembersIt) {
    openWithList();
    EXPECT_EQ(data().positives, 120U);
    trigger("saveAs");
    chooseFile(folder / "cards v1.2");
    settle();
    ASSERT_TRUE(exists(folder / "cards v1.2.fraudlens"));

    trigger("saveAs");
    chooseFile(folder / "cards v1.2");
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("exists already"));
    find<QMessageBox>().reject();

    open(folder.write("other.csv", plantedCsv(100)));
    std::filesystem::rename(folder / "cards v1.2.fraudlens", folder / "no extension");
    open(folder / "no extension");
    EXPECT_EQ(data().positives, 120U);
}

TEST_F(RawLogWindow, HistoryIsShownChangedAndWeighedInOneClick) {
    openWithList();
    trigger("editColumns");
    type("historyWindows", "2d, 10d");
    QTest::keyClick(&find<QWidget>("historyWindows"), Qt::Key_Return);
    settle();
    EXPECT_EQ(data().plan.history.features.front().name, "card_count_2d");
    NumberBox delay;
    delay.clear();
    QTest::keyClicks(&delay, "1,5");
    EXPECT_EQ(delay.value(), 1.5);
    click("close");

    click("next");
    tickOnly({"logistic"});
    click("run");
    settle();
    click("whatHistoryAdds");
    settle();
    const Comparison& both = *tuner.comparison();
    EXPECT_GT(both.find("logistic")->areas.averagePrecision.mean,
              both.find("logistic:history=no")->areas.averagePrecision.mean + 0.1);
}

TEST_F(WindowTest, EveryClassGetsACurve) {
    std::string csv = "x,class\n";
    for (int row = 0; row < 150; ++row) {
        csv += fmt::format("{},{}\n", row % 3 + row / 1000.0,
                           row == 0 ? "lone" : std::array{"red", "green", "blue"}.at(row % 3));
    }
    open(folder.write("colours.csv", csv));
    click("exploreEveryClass");
    settle();
    EXPECT_EQ(chart("classCurves").chart()->lines.size(), 3U);
    EXPECT_THAT(textOf("classSentence"), HasSubstr("Too small to validate: lone (1 row)"));
}

} // namespace
} // namespace fraudlens::test

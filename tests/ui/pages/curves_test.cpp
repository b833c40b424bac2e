#include "tests/ui/support/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/colours.h"

#include <QCategoryAxis>
#include <QChart>
#include <QCheckBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QGraphicsScene>
#include <QLabel>
#include <QLegend>
#include <QLineEdit>
#include <QLineSeries>
#include <QPlainTextEdit>
#include <QSettings>
#include <QWheelEvent>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Curves : public WindowTest {
protected:
    Curves() { openAndRun({"cart", "logistic", "forest"}); }
    ~Curves() override { QSettings().remove("export"); }

    QChart& qtChart() {
        for (QGraphicsItem* item : chart("curves").findChild<QGraphicsScene*>()->items()) {
            if (auto* found = qobject_cast<QChart*>(item->toGraphicsObject())) {
                return *found;
            }
        }
        throw std::runtime_error("The view holds no QChart.");
    }

    /// Of the line series in this model's colour.
    QList<QPointF> pointsOf(const std::string& id) {
        QList<QPointF> points;
        for (QAbstractSeries* series : qtChart().series()) {
            const auto* line = qobject_cast<QLineSeries*>(series);
            if (line != nullptr && line->color() == entryLook(evaluation.entries(), id).colour) {
                points += line->points();
            }
        }
        return points;
    }

    PlotBox shown() { return chart("curves").chart()->box(); }

    QImage preview() {
        settle();
        return find<QLabel>("preview").pixmap().toImage();
    }
};

TEST_F(Curves, TheViewHoldsAQChartWithASeriesForEachModel) {
    ASSERT_EQ(tuner.comparison()->standings.size(), 3U);
    for (const Standing& standing : tuner.comparison()->standings) {
        const QList<QPointF> points = pointsOf(standing.id());
        double area = 0;
        for (qsizetype end = 1; end < points.size(); ++end) {
            const QPointF move = points[end] - points[end - 1];
            EXPECT_TRUE(move.x() == 0 || move.y() == 0) << "it is drawn as steps";
            area += move.x() * points[end].y();
        }
        EXPECT_NEAR(area, standing.tuning->curve.areas().averagePrecision, 0.005) << standing.id();
    }
    EXPECT_EQ(qtChart().axes().size(), 2);
    EXPECT_TRUE(qtChart().legend()->isVisible());
    const QPointF byQtCharts = qtChart().mapToPosition({0.3, 0.8});
    EXPECT_LT(QLineF(byQtCharts, chart("curves").frame().pixel({0.3, 0.8})).length(), 0.01);
}

TEST_F(Curves, ZoomByWheelKeysAndButtons) {
    auto& view = find<ChartView>("curves");
    const QPointF at = chart("curves").frame().pixel({0.5, 0.5});
    QWheelEvent wheel(at, at, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &wheel);
    const PlotBox zoomed = shown();
    EXPECT_NEAR(zoomed.low.x, 0.25, 0.02);
    EXPECT_NEAR(qobject_cast<QCategoryAxis*>(qtChart().axes(Qt::Vertical).front())->max(), 0.75,
                0.02);

    const double threshold = tuner.policy().threshold;
    QTest::keyClick(&view, Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_GT(shown().low.x, zoomed.low.x);
    EXPECT_EQ(tuner.policy().threshold, threshold);
    tickOnly({"cart", "logistic"});
    settle();
    EXPECT_EQ(shown().low.y, zoomed.low.y) << "new results keep the zoom";

    trigger("exportPicture");
    EXPECT_EQ(find<QLineEdit>("yFrom").text(), "0.25");
    find<QDialog>().reject();

    click("showWhole");
    EXPECT_EQ(shown(), PlotBox());
    QTest::keyClick(&view, Qt::Key_Plus);
    click("zoomIn");
    EXPECT_NEAR(shown().high.x - shown().low.x, 0.49, 1e-9);
    QTest::keyClick(&view, Qt::Key_0);
    EXPECT_EQ(shown(), PlotBox());
}

TEST_F(Curves, TheExportFollowsItsChoicesAndRemembersThem) {
    trigger("exportPicture");
    pick("format", "SVG");
    QImage before = preview();
    for (const char* id : {"withBand", "withMarker", "greyscale"}) {
        find<QCheckBox>(id).click();
        EXPECT_NE(preview(), before) << id;
        before = preview();
    }
    EXPECT_TRUE(preview().allGray());
    EXPECT_FALSE(find<QPlainTextEdit>("footnote").toPlainText().contains("band"));
    find<QCheckBox>("withFootnote").click();
    find<QLineEdit>("title").setText("Figure <2>");
    find<QDoubleSpinBox>("textSize").setValue(9);
    find<QLineEdit>("xFrom").setText("2");
    acceptDialog();
    EXPECT_THAT(textOf("preview"), HasSubstr("must be the lower"));
    find<QLineEdit>("xFrom").setText("0,5");
    const QImage chosen = preview();
    acceptDialog();
    chooseFile(folder / "paper");
    EXPECT_THAT(readBytes(folder / "paper.svg"),
                testing::AllOf(HasSubstr("Figure &lt;2&gt;"), HasSubstr(R"(font-size="18")"),
                               Not(HasSubstr("cross-validation")), Not(HasSubstr(": precision"))));

    trigger("exportPicture");
    EXPECT_EQ(preview(), chosen);
    click("reset");
    EXPECT_EQ(find<QLineEdit>("title").text(), "Precision against recall");
}

TEST_F(Curves, ARewrittenFootnoteDoesNotOutliveItsRun) {
    trigger("exportPicture");
    find<QPlainTextEdit>("footnote").setPlainText("Three folds.");
    acceptDialog();
    chooseFile(folder / "paper");
    const auto footnote = [this] {
        trigger("exportPicture");
        const std::string text = find<QPlainTextEdit>("footnote").toPlainText().toStdString();
        find<QDialog>().reject();
        return text;
    };
    EXPECT_EQ(footnote(), "Three folds.");
    evaluation.setValidation(foldsOf(2));
    settle();
    click("run");
    settle();
    EXPECT_THAT(footnote(), HasSubstr("2-fold"));
}

} // namespace
} // namespace fraudlens::test

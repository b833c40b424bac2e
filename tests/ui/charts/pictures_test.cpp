#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/planted.h"
#include "ui/charts/chart_edits.h"
#include "ui/charts/chart_export.h"
#include "ui/charts/chart_scene.h"
#include "ui/charts/ticks.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/result_plots.h"

#include <QPainter>
#include <QPalette>
#include <QProcess>
#include <QSvgRenderer>
#include <QXmlStreamReader>
#include <gmock/gmock.h>

#include <set>

namespace fraudlens::test {
namespace {

using testing::HasSubstr;

class Pictures : public testing::Test {
protected:
    Pictures() {
        const Comparison comparison =
            comparisonOf(datasetOf(plantedCsv(800)), {"cart", "logistic"});
        spec = resultPlot({comparison, catalogueWith({}), comparison.standings[1], {0.3}},
                          ResultView::PrecisionRecall);
    }

    /// All the text of the chart's SVG, without spaces, which wrapping moves.
    std::string svgText() {
        exportChart({folder / "c.svg"}, spec, {});
        QXmlStreamReader xml(QByteArray::fromStdString(readBytes(folder / "c.svg")));
        QString text;
        while (!xml.atEnd()) {
            text += xml.readNext() == QXmlStreamReader::Characters ? xml.text().toString() : "";
        }
        EXPECT_FALSE(xml.hasError());
        return text.simplified().remove(' ').toStdString();
    }

    /// The exported PNG, SVG and PDF, each as pixels.
    std::array<QImage, 3> everyFormat() {
        for (const char* name : {"c.svg", "c.pdf"}) {
            exportChart({folder / name}, spec, {});
        }
        const QImage png = ChartPicture(spec, {.dpi = 200}).image();
        QImage svg(png.size(), QImage::Format_RGB32);
        svg.fill(Qt::white);
        QPainter painter(&svg);
        QSvgRenderer(qs((folder / "c.svg").string())).render(&painter);
        painter.end();
        // Poppler snaps lines and letters to whole pixels, which at thrice the density moves
        // little.
        EXPECT_EQ(QProcess::execute("pdftoppm", {"-r", "600", "-png", "-singlefile",
                                                 qs((folder / "c.pdf").string()),
                                                 qs((folder / "pdf").string())}),
                  0);
        const QImage pdf(qs((folder / "pdf.png").string()));
        return {png, svg, pdf.scaledToWidth(pdf.width() / 3, Qt::SmoothTransformation)};
    }

    TempFolder folder;
    ChartSpec spec;
};

/// The mean difference in brightness, from 0 to 255, once fine detail is blurred away.
double difference(const QImage& a, const QImage& b) {
    const auto coarse = [](const QImage& image) {
        return image.scaled(60, 40, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = coarse(a);
    const QImage second = coarse(b);
    double sum = 0;
    for (int pixel = 0; pixel < 60 * 40; ++pixel) {
        sum += std::abs(qGray(first.pixel(pixel % 60, pixel / 60)) -
                        qGray(second.pixel(pixel % 60, pixel / 60)));
    }
    return sum / (60 * 40);
}

TEST_F(Pictures, ADashedCurveIsALineInEveryFormat) {
    const std::vector<Entry> entries = entriesOf({"logistic", "logistic:balance=weights"});
    const Comparison comparison =
        comparisonOf(datasetOf(plantedCsv(800)), {"logistic", "logistic:balance=weights"});
    const std::vector<ListedEntry> listed = catalogueWith(entries);
    for (const Standing& chosen : comparison.standings) {
        spec = resultPlot({comparison, listed, chosen, {0.3}}, ResultView::PrecisionRecall);
        ASSERT_EQ(spec.bands.size(), 1U);
        spec.bands.clear();
        for (const QImage& picture : everyFormat()) {
            const QColor dashed = entryLook(listed, entries[1].id).colour;
            int inked = 0;
            int inDashedColour = 0;
            for (int pixel = 0; pixel < picture.width() * picture.height(); ++pixel) {
                const QColor colour =
                    picture.pixelColor(pixel % picture.width(), pixel / picture.width());
                inked += colour.lightness() < 240 ? 1 : 0;
                inDashedColour += colour.rgb() == dashed.rgb() ? 1 : 0;
            }
            EXPECT_LT(inked, 0.1 * picture.width() * picture.height()) << "something is filled";
            EXPECT_GT(inDashedColour, 500);
        }
    }
}

TEST_F(Pictures, APngHasItsSizeAndDensity) {
    exportChart({folder / "c.png"}, spec, {6, 4, 300});
    const QImage image(qs((folder / "c.png").string()));
    EXPECT_EQ(image.size(), QSize(1800, 1200));
    EXPECT_EQ(image.dotsPerMeterX(), 11811);
}

TEST_F(Pictures, TheCurveStandsAlone) {
    EXPECT_THAT(svgText(), testing::AllOf(HasSubstr("Precisionagainstrecall"),
                                          HasSubstr("Decisiontree:AP0."), HasSubstr("Chance:0.0"),
                                          HasSubstr("Logisticregressionat0.3:precision"),
                                          HasSubstr("3-foldcross-validation")));
}

TEST_F(Pictures, EveryFormatShowsTheSameChart) {
    const auto [png, svg, pdf] = everyFormat();
    EXPECT_EQ(pdf.size(), png.size());
    spec.lines.clear();
    const double withoutCurves = difference(png, ChartPicture(spec, {.dpi = 200}).image());
    EXPECT_LT(difference(png, svg), withoutCurves / 3);
    EXPECT_LT(difference(png, pdf), withoutCurves / 3);
}

TEST_F(Pictures, NothingIsDrawnOutsideTheFrame) {
    spec.lines.push_back(
        {.points = {{-3, 0.5}, {0.5, 0.6}, {0.6, 9}, {7, -2}}, .colour = QColor(255, 0, 255)});
    QImage image(576, 384, QImage::Format_RGB32);
    QPainter painter(&image);
    ChartScene scene(spec, exportStyle(image.size()), image.size());
    scene.paint(painter);
    const QRect plot = scene.frame().plot.toAlignedRect().adjusted(-2, -2, 2, 2);
    std::array<int, 2> marked{};
    for (int pixel = 0; pixel < 576 * 384; ++pixel) {
        const QPoint at(pixel % 576, pixel / 576);
        marked[plot.contains(at) ? 1 : 0] += image.pixel(at) == qRgb(255, 0, 255) ? 1 : 0;
    }
    EXPECT_EQ(marked[0], 0);
    EXPECT_GT(marked[1], 100);
}

TEST_F(Pictures, LongLegendEntriesAndMarkupStayWholeText) {
    spec.legend.clear();
    for (int model = 0; model < 8; ++model) {
        spec.legend.push_back({QString("<b>x</b> & a very long name (trees 300, depth 12, features "
                                       "7, SMOTE) number %1: AP 0.812 (0.041)")
                                   .arg(model),
                               Qt::red});
    }
    const std::string text = svgText();
    for (LegendEntry entry : spec.legend) {
        EXPECT_THAT(text, HasSubstr(entry.text.remove(' ').toStdString()));
    }
    EXPECT_GT(
        ChartScene(spec, screenStyle({}, {}, ChartUse::Screen), {520, 400}).frame().plot.height(),
        150);
}

TEST_F(Pictures, LimitsCutTheCurvesInEveryFormat) {
    spec.lines.push_back({{{0, 0.7}, {0.6, 0.7}, {0.6, 0.1}, {1, 0.1}}, QColor(255, 0, 255)});
    spec = edited(spec, {.x = {.from = 0.5}, .y = {.from = 0.5}});
    std::vector<QRect> extents;
    for (const QImage& picture : everyFormat()) {
        QRect& extent = extents.emplace_back();
        for (int pixel = 0; pixel < picture.width() * picture.height(); ++pixel) {
            const QPoint at(pixel % picture.width(), pixel / picture.width());
            if (picture.pixel(at) == qRgb(255, 0, 255)) {
                extent |= QRect(at, at);
            }
        }
        EXPECT_NEAR(extent.width(), 0.2 * 0.88 * picture.width(), 15) << "a fifth of the plot";
        EXPECT_NEAR(extent.left(), extents.front().left(), 3);
        EXPECT_NEAR(extent.bottom(), extents.front().bottom(), 3);
    }
}

TEST_F(Pictures, GreyscaleTellsTwentyLinesApart) {
    spec = {};
    for (std::size_t place = 0; place < 20; ++place) {
        const auto [colour, style] = lookAt(place);
        spec.legend.push_back({"Model", colour, style});
        spec.lines.insert(spec.lines.begin(), {{{0, 0}, {1, 1}}, colour, 2, style});
    }
    spec = edited(spec, {.greyscale = true});
    std::set<std::pair<QRgb, Qt::PenStyle>> looks;
    for (std::size_t place = 0; place < 20; ++place) {
        const Line& line = spec.lines[19 - place];
        EXPECT_EQ(line.colour, spec.legend[place].colour);
        EXPECT_EQ(line.style, spec.legend[place].style);
        looks.emplace(line.colour.rgb(), line.style);
    }
    EXPECT_EQ(looks.size(), 20U);
    EXPECT_TRUE(ChartPicture(spec, {.dpi = 100}).image().allGray());
}

TEST_F(Pictures, AnImpossibleExportIsRefused) {
    EXPECT_THAT(inputErrorOf([&] { exportChart({folder / "c.png"}, spec, {50, 50, 2400}); }),
                HasSubstr("million pixels"));
    EXPECT_THAT(inputErrorOf([&] { exportChart({folder / "no/c.png"}, spec, {}); }),
                HasSubstr("no/c.png"));
    EXPECT_THAT(inputErrorOf([&] { exportChart({folder / "c.svg"}, spec, {.textPoints = 40}); }),
                HasSubstr("no room"));
}

TEST(Ticks, AreRoundAndSurviveAnyRange) {
    QStringList labels;
    const Scale log{.knee = 1};
    for (const Tick& tick : makeTicks({.max = log.position(25'000), .scale = log}, 6)) {
        labels.push_back(tick.label);
    }
    EXPECT_EQ(labels.join(' ').toStdString(), "0 10 100 1k 10k");
    for (const double max : {0.0, 1e-300, 1e308}) {
        EXPECT_LE(makeTicks({.min = -max, .max = max}, 5).size(), 12U);
    }
}

} // namespace
} // namespace fraudlens::test

#include "ui/charts/chart_export.h"
#include "ui/charts/chart_scene.h"
#include "ui/plots/data_plots.h"

#include <QGraphicsTextItem>
#include <gmock/gmock.h>

#include <QPalette>
#include <algorithm>

namespace fraudlens::test {
namespace {

struct ShownText {
    QString text;
    QRectF box;
};

/// The labels that QtCharts shows.
std::vector<ShownText> labelsOf(const ChartSpec& spec, const QSizeF& size) {
    const ChartScene scene(spec, screenStyle({}, {}, ChartUse::Screen), size);
    std::vector<ShownText> labels;
    for (QGraphicsItem* item : scene.items()) {
        const auto* label = qgraphicsitem_cast<QGraphicsTextItem*>(item);
        if (label != nullptr && label->isVisible() && !label->toPlainText().isEmpty()) {
            labels.push_back({label->toPlainText(), label->sceneBoundingRect()});
        }
    }
    return labels;
}

TEST(Scene, NamesStayTextAndMayRepeat) {
    const QStringList names{
        "<b>a</b>", "same", "same", "x &amp; y", "<img src=':/icons/score.svg'>", "%1 <!--"};
    const ChartSpec spec{.x = {.title = "<i>length</i>", .format = Axis::Format::Hidden},
                         .y = namedRows(names)};
    std::vector<ShownText> labels = labelsOf(spec, {600, 300});
    std::ranges::sort(labels, {}, [](const ShownText& label) { return label.box.top(); });
    QStringList shown;
    for (const ShownText& label : labels) {
        shown.push_back(label.text);
    }
    EXPECT_EQ(shown.join('|').toStdString(), (names.join('|') + "|<i>length</i>").toStdString());
}

TEST(Scene, CrowdedRowsKeepEveryName) {
    QStringList names;
    for (int row = 0; row < 30; ++row) {
        names.push_back(QString("Row %1").arg(row));
    }
    EXPECT_EQ(
        labelsOf({.x = {.format = Axis::Format::Hidden}, .y = namedRows(names)}, {400, 330}).size(),
        30U);
}

TEST(Scene, LegendEntriesAreWholeInsideTheChartAndApart) {
    for (const int words : {1, 4, 12}) {
        for (const double width : {320, 520, 1200}) {
            ChartSpec spec;
            for (int model = 0; model < 8; ++model) {
                spec.legend.push_back(
                    {QString("a <name> ").repeated(words + model % 3) + "end", Qt::red});
            }
            const std::vector<ShownText> labels = labelsOf(spec, {width, 400});
            int whole = 0;
            for (const ShownText& label : labels) {
                whole += label.text.endsWith("end") ? 1 : 0;
                EXPECT_TRUE(QRectF(-1, -1, width + 2, 402).contains(label.box))
                    << words << " in " << width;
                for (const ShownText& other : labels) {
                    EXPECT_TRUE(&other == &label ||
                                !other.box.intersects(label.box.adjusted(2, 2, -2, -2)))
                        << words << " in " << width;
                }
            }
            EXPECT_EQ(whole, 8) << words << " in " << width;
        }
    }
}

TEST(Scene, ALineIsDrawnOnAxesOfAnyRange) {
    for (const auto& [min, max] :
         {std::pair(0.0, 1e-200), {-1e308, 1e308}, {1.7e9, 1.7e9 + 60}, {5, 5}}) {
        const ChartSpec spec{.x = {.min = min, .max = max, .format = Axis::Format::Hidden},
                             .y = {.format = Axis::Format::Hidden},
                             .lines = {{{{min, 0}, {max, 1}}, Qt::red, 12}}};
        const QImage image = ChartPicture(spec, {.dpi = 100}).image();
        EXPECT_EQ(image.pixelColor(image.rect().center()), QColor(Qt::red)) << max;
    }
}

} // namespace
} // namespace fraudlens::test

#include "core/base/random.h"
#include "core/evaluation/ranking.h"
#include "core/io/read_table.h"
#include "core/scoring/score_file.h"
#include "tests/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/planted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace fraudlens::test {
namespace {

/// A random layout of table. Its rows are steady: another draw of them is like the first.
struct Shape {
    explicit Shape(std::uint64_t seed) {
        Random random(seed);
        fewValues = random.below(2) == 0;
        mostCopies = random.below(2) == 0 ? 1 : 4;
        rowsPerGroup = std::array{0U, 0U, 3U, 8U}[random.below(4)];
        groupsShareLabels = random.below(2) == 0;
        days = std::array{0, 0, 45, 120}[random.below(4)];
        levels = std::array{3U, 15U, 300U}[random.below(3)];
    }

    [[nodiscard]] std::string draw(std::uint64_t seed, double strength, int rows, double firstDay,
                                   double span) const {
        Random random(seed);
        std::string csv = fmt::format("{}{}kind,x,y,fraud\n", days > 0 ? "time," : "",
                                      rowsPerGroup > 0 ? "card," : "");
        bool fraud = false;
        double usual = 0;
        for (int row = 0, record = 0; row < rows; ++record) {
            const bool newGroup = rowsPerGroup == 0 || record % rowsPerGroup == 0;
            fraud = newGroup || !groupsShareLabels ? random.uniform() < 0.12 : fraud;
            usual = newGroup ? random.normal() : usual;
            const double x = 0.7 * (usual + random.normal()) + (fraud ? strength : 0);
            const double y = random.normal();
            const std::string line = fmt::format(
                "{}{}k{},{:.{}f},{:.{}f},{:d}\n",
                days > 0 ? dateTimeText(86400 * (firstLogDay + firstDay + span * row / rows)) + ","
                         : "",
                rowsPerGroup > 0 ? fmt::format("c{}-{},", seed, record / rowsPerGroup) : "",
                random.below(levels), x, fewValues ? 0 : 4, y, fewValues ? 0 : 4, fraud);
            for (std::uint64_t copies = 1 + random.below(mostCopies); copies > 0; --copies, ++row) {
                csv += line;
            }
        }
        return csv;
    }

    bool fewValues;
    unsigned mostCopies;
    unsigned rowsPerGroup;
    bool groupsShareLabels;
    int days;
    unsigned levels;
};

Validation quickDefault(const Shape& shape) {
    return shape.days > 0 ? Validation() : foldsOf(4);
}

TEST(RandomShapes, CoinLabelsScoreAtChanceNeitherAboveNorBelow) {
    constexpr int shapes = 40;
    std::map<std::string, double> meanArea;
    int recommendations = 0;
    for (std::uint64_t seed = 0; seed < shapes; ++seed) {
        const Shape shape(seed);
        const Comparison comparison =
            comparisonOf(datasetOf(shape.draw(seed, 0, 4000, 0, shape.days)),
                         {"logistic", "cart", "knn", "forest:trees=10", "xgboost:trees=10",
                          "boosting", "auto:work=1"},
                         quickDefault(shape));
        for (const Standing& standing : comparison.standings) {
            EXPECT_NEAR(standing.areas.roc.mean, 0.5, 0.15)
                << standing.id() << " on shape " << seed;
            meanArea[standing.id()] += standing.areas.roc.mean / shapes;
        }
        recommendations +=
            recommended(rank(comparison, RankBy::AveragePrecision)) != nullptr ? 1 : 0;
    }
    for (const auto& [id, area] : meanArea) {
        EXPECT_NEAR(area, 0.5, 0.015) << id;
    }

    EXPECT_LE(recommendations, 1);
}

TEST(RandomShapes, OnSteadyRowsTheDeliveredFiguresLieInThePromisedRange) {
    constexpr int shapes = 60;
    int inside = 0;
    double width = 0;
    for (std::uint64_t seed = 0; seed < shapes; ++seed) {
        const Shape shape(seed);
        const Comparison comparison =
            comparisonOf(datasetOf(shape.draw(seed, 2, 6000, 0, shape.days)),
                         {seed % 2 == 0 ? "logistic" : "forest:trees=30"}, quickDefault(shape),
                         {parseGoal(seed % 3 == 0 ? "recall:0.7" : "max-f1")});
        const TrainedModel model = train(comparison, comparison.standings[0], std::nullopt);
        const int rows = shape.days > 0 ? 6000 * 7 / shape.days : 1500;
        const TempFolder folder;
        const ScoreSummary summary =
            scoreTable(model, {folder.write("new.csv",
                                            shape.draw(seed + 1000, 2, rows, shape.days + 7, 7))})
                .summary;
        for (const auto& [range, delivered] :
             {std::pair(*summary.promised->precision, *summary.counts->precision()),
              {*summary.promised->recall, summary.counts->recall()}}) {
            inside += delivered >= range.low && delivered <= range.high ? 1 : 0;
            width += (range.high - range.low) / (2 * shapes);
        }
    }
    EXPECT_GE(inside, 0.9 * 2 * shapes);
    EXPECT_LT(width, 0.45);
}

} // namespace
} // namespace fraudlens::test

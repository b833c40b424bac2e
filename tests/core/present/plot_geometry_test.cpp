#include "core/present/plot_geometry.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace fraudlens::test {
namespace {

using testing::ElementsAre;
using Points = std::vector<PlotPoint>;

double areaUnder(const Points& line) {
    double area = 0;
    for (std::size_t end = 1; end < line.size(); ++end) {
        area += (line[end].x - line[end - 1].x) * (line[end].y + line[end - 1].y) / 2;
    }
    return area;
}

TEST(PlotGeometry, ThinnedStepsStayStepsOfTheSameArea) {
    std::mt19937 random(1);
    std::normal_distribution<double> rise(0, 1e-4);
    Points steps{{0, 0.5}};
    for (int step = 1; step <= 50'000; ++step) {
        steps.push_back({steps.back().x, steps.back().y + rise(random)});
        steps.push_back({step / 50'000.0, steps.back().y});
    }
    const Points thin = thinned(steps, {0.002, 0.002});
    EXPECT_LT(thin.size(), steps.size() / 50);
    for (std::size_t end = 1; end < thin.size(); ++end) {
        ASSERT_TRUE(thin[end].x == thin[end - 1].x || thin[end].y == thin[end - 1].y) << end;
    }
    EXPECT_NEAR(areaUnder(thin), areaUnder(steps), 0.002);
    EXPECT_EQ(thin.back(), steps.back());
    EXPECT_TRUE(thinned(steps, {1e-12, 1e-12}) == steps);
}

TEST(PlotGeometry, ALineIsCutWhereItLeavesTheBox) {
    const Points line{{0.25, 0.5}, {0.5, 1.5}, {NAN, 0}, {0.75, 0.5}, {3, 0.5}, {3, -4}};
    EXPECT_THAT(piecesInside(line, {}), ElementsAre(Points{{0.25, 0.5}, {0.375, 1}},
                                                    Points{{0.625, 1}, {0.75, 0.5}, {1, 0.5}}));
    EXPECT_DOUBLE_EQ(areaUnder(confined(line, {})), 2 * 0.125 * 0.75 + 0.25 + 0.125);
}

TEST(PlotGeometry, AZoomStaysInsideTheWhole) {
    const PlotBox half = zoomedBox({}, {1, 0.5}, 0.5, {});
    EXPECT_EQ(half, (PlotBox{{0.5, 0.25}, {1, 0.75}}));
    EXPECT_EQ(shiftedBox(half, {1, -9}, {}), (PlotBox{{0.5, 0}, {1, 0.5}}));
    EXPECT_EQ(zoomedBox(half, {0.6, 0.3}, 2, {}), PlotBox());
    EXPECT_GT(zoomedBox({}, {}, 0, {}).high.x, 0);
}

} // namespace
} // namespace fraudlens::test

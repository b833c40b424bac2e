#pragma once

#include "core/base/row.h"
#include "core/metrics/confusion.h"

#include <memory>
#include <span>
#include <vector>

namespace fraudlens {

struct ScoredRow {
    double score = 0;
    Row row = 0;
    std::uint32_t fold = 0;
};

/// Highest score first; equal scores in row order.
void rankRows(std::vector<ScoredRow>& rows);

/// `scores` stand in the order of `rows`.
[[nodiscard]] std::vector<ScoredRow> rankedRows(std::span<const double> scores,
                                                std::span<const Row> rows);

struct Areas {
    double averagePrecision = 0;
    double trapezoid = 0;
    double roc = 0;
};

struct OperatingPoint {
    double threshold = noAlertsThreshold;
    Confusion counts;
};

/// One point for each distinct score, highest first. Copies share their points.
class ThresholdCurve {
public:
    ThresholdCurve() = default;

    /// `labels` and `amounts` are indexed by row; `amounts` may be empty.
    ThresholdCurve(std::span<const ScoredRow> ranked, std::span<const std::uint8_t> labels,
                   std::span<const double> amounts = {});

    [[nodiscard]] std::size_t size() const { return points_->size(); }
    [[nodiscard]] OperatingPoint point(std::size_t index) const;

    /// How many points have a score that is an alert at this threshold.
    [[nodiscard]] std::size_t pointsAlerted(double threshold) const;
    [[nodiscard]] OperatingPoint at(double threshold) const;

    /// Needs both classes.
    [[nodiscard]] Areas areas() const;

    /// The share of positives, which is the precision of guessing.
    [[nodiscard]] double chance() const;
    [[nodiscard]] double negativeWeight() const { return negativeWeight_; }
    [[nodiscard]] ThresholdCurve withNegativeWeight(double weight) const;
    [[nodiscard]] ThresholdCurve withTrueShare(std::optional<double> share) const;

    /// Only the points where recall rises, those just before, and the last: the same areas and the
    /// same picture from at most two points for each positive.
    [[nodiscard]] ThresholdCurve corners() const;

private:
    struct Point {
        double threshold = 0;
        std::uint32_t positives = 0;
        std::uint32_t negatives = 0;
    };

    [[nodiscard]] Confusion countsOf(const Point& point) const;

    std::shared_ptr<const std::vector<Point>> points_ = std::make_shared<std::vector<Point>>();
    /// The amount of the first so many positives, from none on.
    std::shared_ptr<const std::vector<double>> amountsCaught_ =
        std::make_shared<std::vector<double>>(1);
    Point total_;
    double negativeWeight_ = 1;
};

/// The curve of `scores`, which stand in the order of `rows`.
[[nodiscard]] ThresholdCurve curveOf(std::span<const double> scores, std::span<const Row> rows,
                                     std::span<const std::uint8_t> labels);

} // namespace fraudlens

#include "core/metrics/threshold_curve.h"

#include "core/base/sorting.h"

#include <algorithm>
#include <ranges>

namespace fraudlens {

void rankRows(std::vector<ScoredRow>& rows) {
    std::vector<hwy::uint128_t> keys(rows.size());
    std::ranges::transform(rows, keys.begin(), [](const ScoredRow& row) {
        return hwy::uint128_t{.lo = std::uint64_t{row.row} << 32U | row.fold,
                              .hi = ~sortKeyOf(row.score)};
    });
    sortNumbers(keys);
    std::ranges::transform(keys, rows.begin(), [](const hwy::uint128_t& key) {
        return ScoredRow{valueOfSortKey(~key.hi), static_cast<Row>(key.lo >> 32U),
                         static_cast<std::uint32_t>(key.lo)};
    });
}

ThresholdCurve::ThresholdCurve(std::span<const ScoredRow> ranked,
                               std::span<const std::uint8_t> labels,
                               std::span<const double> amounts) {
    const auto endsATie = [&](std::size_t index) {
        return index + 1 == ranked.size() || ranked[index + 1].score != ranked[index].score;
    };
    std::vector<Point> points;
    points.reserve(static_cast<std::size_t>(
        std::ranges::count_if(std::views::iota(std::size_t{0}, ranked.size()), endsATie)));
    std::vector<double> caught{0};
    for (std::size_t index = 0; index < ranked.size(); ++index) {
        const ScoredRow& row = ranked[index];
        if (labels[row.row] != 0) {
            ++total_.positives;
            caught.push_back(caught.back() + (amounts.empty() ? 0 : savedAmount(amounts[row.row])));
        } else {
            ++total_.negatives;
        }
        if (endsATie(index)) {
            total_.threshold = row.score;
            points.push_back(total_);
        }
    }
    amountsCaught_ = std::make_shared<const std::vector<double>>(std::move(caught));
    points_ = std::make_shared<const std::vector<Point>>(std::move(points));
}

Confusion ThresholdCurve::countsOf(const Point& point) const {
    return {.tp = static_cast<double>(point.positives),
            .fp = negativeWeight_ * point.negatives,
            .fn = static_cast<double>(total_.positives - point.positives),
            .tn = negativeWeight_ * (total_.negatives - point.negatives),
            .amountCaught = (*amountsCaught_)[point.positives],
            .negativeWeight = negativeWeight_};
}

OperatingPoint ThresholdCurve::point(std::size_t index) const {
    const Point& found = (*points_)[index];
    return {found.threshold, countsOf(found)};
}

std::size_t ThresholdCurve::pointsAlerted(double threshold) const {
    const auto end = std::ranges::partition_point(
        *points_, [&](const Point& point) { return isAlert(point.threshold, threshold); });
    return static_cast<std::size_t>(end - points_->begin());
}

OperatingPoint ThresholdCurve::at(double threshold) const {
    const std::size_t alerted = pointsAlerted(threshold);
    return {threshold, countsOf(alerted == 0 ? Point() : (*points_)[alerted - 1])};
}

Areas ThresholdCurve::areas() const {
    Areas sums;
    Point before;
    double precisionBefore = 1;
    for (const Point& point : *points_) {
        const double precision = *countsOf(point).precision();
        const double rise = point.positives - before.positives;
        sums.averagePrecision += rise * precision;
        sums.trapezoid += rise * (precision + precisionBefore) / 2;
        sums.roc += (point.negatives - before.negatives) * (before.positives + rise / 2);
        before = point;
        precisionBefore = precision;
    }
    const double positives = total_.positives;
    return {sums.averagePrecision / positives, sums.trapezoid / positives,
            sums.roc / (positives * total_.negatives)};
}

double ThresholdCurve::chance() const {
    return countsOf(total_).precision().value_or(0);
}

ThresholdCurve ThresholdCurve::withNegativeWeight(double weight) const {
    ThresholdCurve weighted = *this;
    weighted.negativeWeight_ = weight;
    return weighted;
}

ThresholdCurve ThresholdCurve::withTrueShare(std::optional<double> share) const {
    if (!share || total_.positives == 0 || total_.negatives == 0) {
        return withNegativeWeight(1);
    }
    return withNegativeWeight(static_cast<double>(total_.positives) / total_.negatives *
                              (1 - *share) / *share);
}

ThresholdCurve ThresholdCurve::corners() const {
    const std::vector<Point>& all = *points_;
    std::vector<Point> kept;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const std::uint32_t before = index == 0 ? 0 : all[index - 1].positives;
        if (index + 1 == all.size() || all[index + 1].positives > before) {
            kept.push_back(all[index]);
        }
    }
    ThresholdCurve curve = *this;
    curve.points_ = std::make_shared<const std::vector<Point>>(std::move(kept));
    return curve;
}

std::vector<ScoredRow> rankedRows(std::span<const double> scores, std::span<const Row> rows) {
    std::vector<ScoredRow> ranked(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        ranked[index] = {.score = scores[index], .row = rows[index]};
    }
    rankRows(ranked);
    return ranked;
}

ThresholdCurve curveOf(std::span<const double> scores, std::span<const Row> rows,
                       std::span<const std::uint8_t> labels) {
    return {rankedRows(scores, rows), labels};
}

} // namespace fraudlens

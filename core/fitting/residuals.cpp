#include "core/fitting/residuals.h"

#include "core/base/random.h"
#include "core/base/sorting.h"
#include "core/table/summary.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fraudlens {
namespace {

/// As if each range held this much more curvature, so that a row or two explain nothing.
constexpr double residualPrior = 1;

/// From minus to plus infinity. A value that many rows share gets a bin of its own.
std::vector<double> quantileEdges(std::span<const double> values) {
    constexpr std::size_t cuts = 30;
    std::vector<double> sample;
    sample.reserve(2 * cuts);
    for (std::size_t step = 0; step < 2 * cuts; ++step) {
        if (const double value = values[step * values.size() / (2 * cuts)]; !std::isnan(value)) {
            sample.push_back(value);
        }
    }
    sortNumbers(sample);
    std::vector<double> edges{-INFINITY};
    for (std::size_t place = 0; place < sample.size(); place += 2) {
        const double edge =
            sample[place] > edges.back() ? sample[place] : std::nextafter(sample[place], INFINITY);
        if (edge > edges.back()) {
            edges.push_back(edge);
        }
    }
    edges.push_back(INFINITY);
    return edges;
}

} // namespace

template <class Passes>
void Residuals::centre(const Passes& passes) {
    double gradient = 0;
    double curvature = 1e-9;
    for (std::size_t row = 0; row < errors_.size(); ++row) {
        gradient += passes(row) ? errors_[row].gradient : 0;
        curvature += passes(row) ? errors_[row].curvature : 0;
    }
    for (std::size_t row = 0; row < errors_.size(); ++row) {
        errors_[row].gradient -=
            passes(row) ? static_cast<float>(errors_[row].curvature * gradient / curvature) : 0;
    }
}

Residuals::Residuals(std::span<const double> scores, std::span<const std::uint8_t> labels)
    : errors_(scores.size()) {
    std::ranges::transform(scores, labels, errors_.begin(), [](double score, std::uint8_t label) {
        const auto gradient = static_cast<float>(label - score);
        const auto curvature = static_cast<float>(score * (1 - score));
        // The model's own variance is too small where it is surprised, and the rows' own is noisy.
        return Error{gradient, curvature, (curvature + gradient * gradient) / 2};
    });
    centre([](std::size_t) { return true; });
}

Residuals Residuals::sample(std::size_t size, std::vector<Row>& places) const {
    double sum = 1e-9;
    for (const Error& error : errors_) {
        sum += std::abs(error.gradient);
    }
    Residuals some;
    places.clear();
    double credit = 0.5;
    for (Row row = 0; row < errors_.size(); ++row) {
        const Error& error = errors_[row];
        const double share = 0.3 / errors_.size() + 0.7 * std::abs(error.gradient) / sum;
        const double chance = errors_.size() <= size ? 1 : std::min(1.0, 1.5 * size * share);
        credit += chance;
        if (credit >= 1) {
            credit -= 1;
            const auto weight = static_cast<float>(1 / chance);
            places.push_back(row);
            some.errors_.push_back(
                {weight * error.gradient, weight * error.curvature,
                 weight * (error.variance + (weight - 1) * error.gradient * error.gradient)});
        }
    }
    some.centre([](std::size_t) { return true; });
    return some;
}

Residuals::Range Residuals::bestRange(std::span<const double> values) const {
    const std::vector<double> edges = quantileEdges(values);
    const RowBins bins = binValues(NumberArray::borrowing(values), edges);
    std::array<float, missingBin + 1> gradients{};
    std::array<float, missingBin + 1> variances{};
    double total = 0;
    for (std::size_t row = 0; row < errors_.size(); ++row) {
        gradients[bins[row]] += errors_[row].gradient;
        variances[bins[row]] += errors_[row].variance;
        total += errors_[row].variance;
    }
    const auto evidenceOf = [total](double gradient, double variance) {
        return gradient * gradient / (variance * (1 - variance / total) + residualPrior);
    };
    Range best{NAN, NAN, evidenceOf(gradients[missingBin], variances[missingBin])};
    for (std::size_t first = 0; first + 1 < edges.size(); ++first) {
        double gradient = 0;
        double variance = 0;
        for (std::size_t last = first; last + 1 < edges.size(); ++last) {
            gradient += gradients[last];
            variance += variances[last];
            if (const double evidence = evidenceOf(gradient, variance); evidence > best.evidence) {
                best = {edges[first], edges[last + 1], evidence};
            }
        }
    }
    return best;
}

void Residuals::removeRange(std::span<const double> values) {
    const Range range = bestRange(values);
    const auto inside = [&](std::size_t row) {
        return std::isnan(range.from) ? std::isnan(values[row])
                                      : values[row] >= range.from && values[row] < range.to;
    };
    centre(inside);
    centre([&](std::size_t row) { return !inside(row); });
}

double Residuals::explainedByCodes(std::span<const std::uint64_t> codes) const {
    struct Cell {
        float gradient = 0;
        float squares = 0;
        float fourths = 0;
        float curvature = 0;
    };
    std::vector<Cell> cells(std::bit_ceil(errors_.size()));
    for (std::size_t row = 0; row < errors_.size(); ++row) {
        Cell& cell = cells[mixBits(codes[row]) & (cells.size() - 1)];
        const float square = errors_[row].gradient * errors_[row].gradient;
        cell = {cell.gradient + errors_[row].gradient, cell.squares + square,
                cell.fourths + square * square, cell.curvature + errors_[row].curvature};
    }
    // The products of two rows' errors within a cell, which are 0 on average if it explains
    // nothing.
    double products = 0;
    double variance = 1e-9;
    for (const Cell& cell : cells) {
        if (cell.squares > 0) {
            const double weight = 1 / (cell.curvature + residualPrior);
            products += weight * (cell.gradient * cell.gradient - cell.squares);
            variance +=
                2 * weight * weight * std::max(0.0F, cell.squares * cell.squares - cell.fourths);
        }
    }
    return products > 0 ? products * products / variance : 0;
}

} // namespace fraudlens

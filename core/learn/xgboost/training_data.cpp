#include "core/learn/xgboost/training_data.h"

#include "core/base/error.h"
#include "core/base/sorting.h"

#include <algorithm>
#include <fmt/core.h>
#include <xgboost/c_api.h>

namespace fraudlens::boosting {
namespace {

constexpr std::size_t mostBins = 256;

/// The library clears and adds up every bin at every node. In a wide, short table most of them
/// would be empty, and be nearly all the time and memory.
std::size_t binsFor(std::size_t rows, std::size_t columns) {
    return std::clamp<std::size_t>(std::max(50'000 / columns, rows / 100), 16, mostBins);
}

/// Hands rows over in batches, so that a stop is soon seen.
class BatchFeed {
public:
    BatchFeed(std::span<const float> cells, std::size_t width, std::stop_token stop)
        : cells_(cells), rows_(cells.size() / width), width_(width), stop_(std::move(stop)) {
        DMatrixHandle proxy = nullptr;
        check(XGProxyDMatrixCreate(&proxy));
        proxy_.reset(proxy);
    }

    /// Bins the rows as `binsFrom` is binned, or without it at their own quantiles.
    Handle binned(DMatrixHandle binsFrom, unsigned threads) {
        const std::string options =
            fmt::format(R"({{"missing":NaN,"nthread":{},"max_bin":{}}})", threads, mostBins);
        DMatrixHandle matrix = nullptr;
        const int status = XGQuantileDMatrixCreateFromCallback(
            this, proxy_.get(), binsFrom,
            [](void* self) { static_cast<BatchFeed*>(self)->done_ = 0; },
            [](void* self) { return static_cast<BatchFeed*>(self)->next() ? 1 : 0; },
            options.c_str(), &matrix);
        Handle handle(matrix, XGDMatrixFree);
        throwIfStopped(stop_);
        check(status);
        return handle;
    }

private:
    bool next() {
        constexpr std::size_t batchValues = std::size_t{1} << 17U;
        // The library has no way to stop, but it unwinds and reports an error.
        throwIfStopped(stop_);
        const std::size_t count = std::min(batchValues / width_ + 1, rows_ - done_);
        if (count == 0) {
            return false;
        }
        const float* const first = &cells_[done_ * width_];
        done_ += count;
        const std::string array =
            fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                        reinterpret_cast<std::uintptr_t>(first), count, width_);
        check(XGProxyDMatrixSetDataDense(proxy_.get(), array.c_str()));
        return true;
    }

    std::span<const float> cells_;
    std::size_t rows_;
    std::size_t width_;
    std::stop_token stop_;
    Handle proxy_{nullptr, XGDMatrixFree};

    std::size_t done_ = 0;
};

void appendQuantiles(std::vector<float>& cuts, std::span<const float> sorted, std::size_t count) {
    count = std::min(count, sorted.size());
    for (std::size_t i = 0; i < count; ++i) {
        cuts.push_back(sorted[i * (sorted.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
    }
}

void sortDistinct(std::vector<float>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

/// Where each bin begins. Even quantiles cannot see a rare tail, so up to half are the positives'
/// own. If every distinct value can have a bin, none is left out.
std::vector<float> binStarts(std::vector<float> values, std::vector<float> positives,
                             std::size_t binCount) {
    sortNumbers(values);
    std::vector<float> starts;
    for (auto at = values.begin(); at != values.end() && starts.size() <= binCount;
         at = std::upper_bound(at, values.end(), *at)) {
        starts.push_back(*at);
    }
    if (starts.size() <= binCount) {
        return starts;
    }
    starts.clear();
    std::ranges::sort(positives);
    appendQuantiles(starts, positives, binCount / 2 - 1);
    if (!positives.empty() && positives.back() < values.back()) {
        starts.push_back(*std::ranges::upper_bound(values, positives.back()));
    }
    sortDistinct(starts);
    appendQuantiles(starts, values, binCount - starts.size());
    sortDistinct(starts);
    return starts;
}

} // namespace

void check(int status) {
    if (status != 0) {
        const std::string_view message = XGBGetLastError();
        throw std::runtime_error(
            fmt::format("XGBoost failed: {}", message.substr(0, message.find('\n'))));
    }
}

DenseRows::DenseRows(const TrainingView& view, const std::stop_token& stop)
    : columns(view.matrix.size()), cells(view.rows.size() * columns.size()) {
    const std::size_t width = columns.size();
    // One sort gives a column's quantiles far sooner than XGBoost's sketch does.
    const std::size_t bins = binsFor(view.rows.size(), width);
    const std::size_t count = std::min(view.rows.size(), 8 * bins);
    quantiles.resize(count * width);
    parallelFor(width, [&](std::size_t column) {
        throwIfStopped(stop);
        const std::span<const double> source = view.matrix[column].values.doubles();
        const FloatColumn toFloat = columns[column] = FloatColumn(source, view.rows);
        std::vector<float> values(view.rows.size());
        std::ranges::transform(view.rows, values.begin(),
                               [&](Row row) { return toFloat(source[row]); });
        std::vector<float> positives;
        for (std::size_t row = 0; row < values.size(); ++row) {
            if (view.labels[view.rows[row]] != 0) {
                positives.push_back(values[row]);
            }
        }
        const std::vector<float> starts = binStarts(std::move(values), std::move(positives), bins);
        for (std::size_t row = 0; row < count; ++row) {
            quantiles[row * width + column] = starts[row * starts.size() / count];
        }
    });
    constexpr std::size_t blockRows = 1024;
    parallelFor((view.rows.size() + blockRows - 1) / blockRows, [&](std::size_t block) {
        throwIfStopped(stop);
        const std::size_t end = std::min(view.rows.size(), (block + 1) * blockRows);
        for (std::size_t column = 0; column < width; ++column) {
            const std::span<const double> source = view.matrix[column].values.doubles();
            const FloatColumn toFloat = columns[column];
            for (std::size_t row = block * blockRows; row < end; ++row) {
                cells[row * width + column] = toFloat(source[view.rows[row]]);
            }
        }
    });
}

Handle binnedRows(const DenseRows& rows, unsigned threads, const std::stop_token& stop) {
    const Handle bins = BatchFeed(rows.quantiles, rows.columns.size(), stop).binned(nullptr, 1);
    return BatchFeed(rows.cells, rows.columns.size(), stop).binned(bins.get(), threads);
}

} // namespace fraudlens::boosting

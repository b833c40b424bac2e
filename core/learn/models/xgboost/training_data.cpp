#include "core/learn/models/xgboost/training_data.h"

#include "core/base/error.h"

#include <fmt/core.h>
#include <hwy/contrib/sort/vqsort.h>
#include <xgboost/c_api.h>

namespace fraudlens::boosting {
namespace {

constexpr std::size_t binCount = 256;

/// Writes one column's values from row `first` on, `stride` apart, to the end of `out`.
using FillColumn = std::function<void(std::size_t column, std::size_t first, std::span<float> out,
                                      std::size_t stride)>;

/// Hands rows over in batches, so that no copy of them all exists and a stop is soon seen.
class BatchFeed {
public:
    BatchFeed(std::size_t rows, std::size_t width, FillColumn fill, std::stop_token stop)
        : rows_(rows), width_(width), fill_(std::move(fill)), stop_(std::move(stop)) {
        DMatrixHandle proxy = nullptr;
        check(XGProxyDMatrixCreate(&proxy));
        proxy_.reset(proxy);
    }

    /// Bins the rows as `binsFrom` is binned, or without it at their own quantiles.
    Handle binned(DMatrixHandle binsFrom, unsigned threads) {
        const std::string options =
            fmt::format(R"({{"missing":NaN,"nthread":{},"max_bin":{}}})", threads, binCount);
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
        values_.resize(count * width_);
        for (std::size_t column = 0; column < width_; ++column) {
            fill_(column, done_, std::span(values_).subspan(column), width_);
        }
        done_ += count;
        const std::string array =
            fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                        reinterpret_cast<std::uintptr_t>(values_.data()), count, width_);
        check(XGProxyDMatrixSetDataDense(proxy_.get(), array.c_str()));
        return true;
    }

    std::size_t rows_;
    std::size_t width_;
    FillColumn fill_;
    std::stop_token stop_;
    Handle proxy_{nullptr, XGDMatrixFree};
    std::vector<float> values_;
    std::size_t done_ = 0;
};

/// `count` evenly spaced quantiles. If every distinct value can have a bin, none is left out.
std::vector<float> quantilesOf(std::vector<float> values, std::size_t count) {
    hwy::Sorter()(values.data(), values.size(), hwy::SortAscending());
    std::vector<float> distinct;
    for (auto at = values.begin(); at != values.end() && distinct.size() <= binCount;
         at = std::upper_bound(at, values.end(), *at)) {
        distinct.push_back(*at);
    }
    const std::vector<float>& source = distinct.size() <= binCount ? distinct : values;
    std::vector<float> quantiles(count);
    for (std::size_t i = 0; i < count; ++i) {
        quantiles[i] = source[i * (source.size() - 1) / (count - 1)];
    }
    return quantiles;
}

} // namespace

void check(int status) {
    if (status != 0) {
        const std::string_view message = XGBGetLastError();
        throw std::runtime_error(
            fmt::format("XGBoost failed: {}", message.substr(0, message.find('\n'))));
    }
}

Handle binnedRows(const TrainingView& view, std::span<const FloatColumn> columns, unsigned threads,
                  const std::stop_token& stop) {
    const FillColumn fillRows = [&](std::size_t column, std::size_t first, std::span<float> out,
                                    std::size_t stride) {
        const auto values = view.matrix[column].values;
        const FloatColumn toFloat = columns[column];
        for (std::size_t at = 0; at < out.size(); at += stride) {
            out[at] = toFloat(values[view.rows[first++]]);
        }
    };

    // One sort gives a column's quantiles far sooner than XGBoost's sketch does.
    const std::size_t count = std::min(view.rows.size(), 8 * binCount);
    std::vector<std::vector<float>> quantiles;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        throwIfStopped(stop);
        std::vector<float> values(view.rows.size());
        fillRows(column, 0, values, 1);
        quantiles.push_back(quantilesOf(std::move(values), count));
    }
    const FillColumn fillQuantiles = [&](std::size_t column, std::size_t first,
                                         std::span<float> out, std::size_t stride) {
        for (std::size_t at = 0; at < out.size(); at += stride) {
            out[at] = quantiles[column][first++];
        }
    };
    const Handle bins = BatchFeed(count, columns.size(), fillQuantiles, stop).binned(nullptr, 1);
    return BatchFeed(view.rows.size(), columns.size(), fillRows, stop).binned(bins.get(), threads);
}

} // namespace fraudlens::boosting

#include "core/learn/models/xgboost/training_data.h"

#include "core/base/error.h"

#include <fmt/core.h>
#include <xgboost/c_api.h>

namespace fraudlens::boosting {
namespace {

/// Hands the rows over in batches, so that no copy of them all exists and a stop is soon seen.
class BatchFeed {
public:
    BatchFeed(const TrainingView& view, std::span<const FloatColumn> columns, std::stop_token stop)
        : view_(view), columns_(columns), stop_(std::move(stop)) {
        DMatrixHandle proxy = nullptr;
        check(XGProxyDMatrixCreate(&proxy));
        proxy_.reset(proxy);
    }

    [[nodiscard]] DMatrixHandle proxy() const { return proxy_.get(); }

    void restart() { done_ = 0; }

    bool next() {
        constexpr std::size_t batchValues = std::size_t{1} << 18U;
        // The library has no way to stop, but it unwinds and reports an error.
        throwIfStopped(stop_);
        const std::size_t width = columns_.size();
        const auto rows =
            view_.rows.subspan(done_, std::min(batchValues / width + 1, view_.rows.size() - done_));
        if (rows.empty()) {
            return false;
        }
        done_ += rows.size();
        values_.resize(rows.size() * width);
        for (std::size_t column = 0; column < width; ++column) {
            const auto values = view_.matrix[column].values;
            const FloatColumn toFloat = columns_[column];
            for (std::size_t i = 0; i < rows.size(); ++i) {
                values_[i * width + column] = toFloat(values[rows[i]]);
            }
        }
        const std::string array =
            fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                        reinterpret_cast<std::uintptr_t>(values_.data()), rows.size(), width);
        check(XGProxyDMatrixSetDataDense(proxy(), array.c_str()));
        return true;
    }

private:
    const TrainingView& view_;
    std::span<const FloatColumn> columns_;
    std::stop_token stop_;
    Handle proxy_{nullptr, XGDMatrixFree};
    std::vector<float> values_;
    std::size_t done_ = 0;
};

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
    BatchFeed feed(view, columns, stop);
    const std::string options =
        fmt::format(R"({{"missing":NaN,"nthread":{},"max_bin":256}})", threads);
    DMatrixHandle matrix = nullptr;
    const int status = XGQuantileDMatrixCreateFromCallback(
        &feed, feed.proxy(), nullptr, [](void* self) { static_cast<BatchFeed*>(self)->restart(); },
        [](void* self) { return static_cast<BatchFeed*>(self)->next() ? 1 : 0; }, options.c_str(),
        &matrix);
    Handle handle(matrix, XGDMatrixFree);
    throwIfStopped(stop);
    check(status);
    return handle;
}

} // namespace fraudlens::boosting

#pragma once

#include "core/explore/overview.h"
#include "ui/workspace/background_job.h"

namespace fraudlens {

/// Bins one feature afresh, off the window's thread, as its range, scale or bins change.
class HistogramZoom : public QObject {
    Q_OBJECT

public:
    HistogramZoom(Activities& activities, std::shared_ptr<const Dataset> data, std::size_t feature)
        : data_(std::move(data)), feature_(feature), job_(activities) {}

    void request(const HistogramOptions& options) {
        job_.start(
            {},
            [data = data_, feature = feature_, options](const BackgroundJob::Context&) {
                return makeHistogram(data->features[feature].numbers, *data, options);
            },
            [this](const Histogram& histogram) { emit ready(histogram); });
    }

signals:
    void ready(const fraudlens::Histogram& histogram);

private:
    std::shared_ptr<const Dataset> data_;
    std::size_t feature_;
    BackgroundJob job_;
};

} // namespace fraudlens

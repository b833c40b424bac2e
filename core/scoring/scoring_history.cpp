#include "core/scoring/scoring_history.h"

#include "core/base/error.h"
#include "core/fitting/encode.h"

#include <limits>

namespace fraudlens {
namespace {

const TrainedModel& requireTwin(const TrainedModel& model) {
    if (!model.twin) {
        throw InputError("This model uses only history features, and earlier days or their labels "
                         "are missing. Add them with --earlier.");
    }
    return *model.twin;
}

ReadyRows readyFor(const TrainedModel& model, const FedRows& rows,
                   std::vector<Column> history = {}) {
    return {&model,
            makeFeatures(model.plan, model.fitted->features(), rows.table,
                         std::make_shared<const Table>(Table{.columns = std::move(history)}))};
}

} // namespace

ScoringHistory::ScoringHistory(const TrainedModel& model, const ModelFeed& feed) : model_(&model) {
    if (model.history) {
        coverage_.emplace(model.plan.history, *model.history);
        log_.emplace(model.plan.history, feed.keptRows());
    }
}

TableHistory ScoringHistory::historyOf(const FedRows& rows, const std::stop_token& stop) const {
    return fraudlens::historyOf(
        model_->plan.history, *rows.table, eventTime(rows.table, model_->plan.time)->numbers,
        {rows.labels, rows.labelTimes ? rows.labelTimes->numbers : std::span<const double>()},
        stop);
}

void ScoringHistory::addEarlier(BatchReader& file, const ModelFeed& feed,
                                const std::stop_token& stop,
                                std::span<const std::uint8_t> overriding) {
    while (std::optional<Batch> batch = file.next(stop, log_->size() / 2)) {
        FedRows rows = feed.complete(std::move(batch->table));
        for (std::size_t row = 0;
             row < rows.labels.size() && batch->firstRow + row < overriding.size(); ++row) {
            const std::uint8_t own = overriding[batch->firstRow + row];
            rows.labels[row] = own == noLabel || rows.labels[row] == 1 ? rows.labels[row] : own;
        }
        const TableHistory history = historyOf(rows, stop);
        coverage_->add(history.rows, file_, false);
        log_->add(history.rows, file_);
    }
    startFile();
}

void ScoringHistory::survey(BatchReader& file, const ModelFeed& feed, const std::stop_token& stop) {
    double last = -std::numeric_limits<double>::infinity();
    while (std::optional<Batch> batch = file.next(stop)) {
        const FedRows rows = feed.complete(std::move(batch->table));
        const TableHistory history = historyOf(rows, stop);
        coverage_->add(history.rows, file_, true);
        coverage_->addUndated(rows.table->rowCount - history.rows.size());
        if (history.rows.size() > 0) {
            inOrder_ = inOrder_ && history.rows.times.front() >= last;
            last = history.rows.times.back();
        }
    }
    holes_ = coverage_->takeHoles();
    surveyed_ = true;
}

std::size_t ScoringHistory::rowsWanted() const {
    if (!surveyed_ || !holes_.empty()) {
        return 0;
    }
    return inOrder_ ? log_->size() / 4 : std::numeric_limits<std::size_t>::max();
}

ReadyRows ScoringHistory::prepare(const FedRows& rows, const std::stop_token& stop) {
    if (!log_ || (surveyed_ && !holes_.empty())) {
        return readyFor(log_ ? requireTwin(*model_) : *model_, rows);
    }
    const TableHistory history = historyOf(rows, stop);
    if (!surveyed_) {
        coverage_->add(history.rows, file_, true);
        coverage_->addUndated(rows.table->rowCount - history.rows.size());
        if (Holes holes = coverage_->takeHoles(); !holes.empty()) {
            holes_ = holes_.empty() ? std::move(holes) : holes_;
            log_->add(history.rows, file_);
            return readyFor(requireTwin(*model_), rows);
        }
    }
    if (history.rows.size() > 0) {
        const HistoryPlan& plan = model_->plan.history;
        const double needed =
            history.rows.times.front() - (plan.reach() + KeptHistory::spareDays) * plan.day;
        coverage_->forgetBefore(needed);
        log_->forgetBefore(needed);
    }
    return readyFor(*model_, rows, log_->derive(history, rows.table->rowCount, file_, stop));
}

} // namespace fraudlens

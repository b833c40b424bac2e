#include "core/scoring/scoring_history.h"

#include "core/base/error.h"
#include "core/base/sorting.h"
#include "core/features/history_windows.h"
#include "core/fitting/encode.h"
#include "core/scoring/saved_rules.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace fraudlens {
namespace {

const TrainedModel& requireTwin(const TrainedModel& model) {
    if (!model.twin) {
        throw InputError("This model cannot do without history, and earlier days or their labels "
                         "are missing. Add them with --earlier.");
    }
    return *model.twin;
}

ReadyRows readyFor(const TrainedModel& model, const FedRows& rows,
                   std::vector<Column> history = {}) {
    const auto derived = std::make_shared<const Table>(Table{.columns = std::move(history)});
    return {&model, makeFeatures(model.plan, model.fitted->features(), rows.table, derived),
            rulingsOf(model, rows.table, derived)};
}

std::size_t undatedAmong(const FedRows& rows, const TimeParts& parts) {
    return eventTime(rows.table, parts)->missing;
}

/// The rows that the features of those at `places` can depend on.
std::vector<Row> bearingOn(const HistoryPlan& plan, const LedgerRows& all,
                           std::span<const Row> places) {
    // For a few rows, finding their entities costs less than sweeping everybody's.
    constexpr std::size_t fewRows = 64;
    const auto [first, last] = std::ranges::minmax(places);
    const Row from = all.firstFrom(all.times[first] - (plan.reach() + 1) * plan.day);
    std::vector<std::uint8_t> bears(last + 1 - from, places.size() > fewRows ? 1 : 0);
    // A row's value of the first key is sought in the second.
    std::set<std::pair<std::size_t, std::size_t>> sought;
    for (std::size_t key = 0; key < plan.keys.size(); ++key) {
        sought.emplace(key, key);
    }
    for (const HistoryFeature& feature : plan.features) {
        sought.emplace(feature.key, feature.eitherSide ? feature.otherKey : feature.key);
    }
    for (const Row place : places.first(places.size() > fewRows ? 0 : places.size())) {
        bears[place - from] = 1;
        for (const auto& [key, among] : sought) {
            const std::span keys = std::span(all.keys[among]).subspan(from, bears.size());
            const std::uint64_t own = all.keys[key][place];
            for (std::size_t row = 0; own != 0 && row < bears.size(); ++row) {
                bears[row] |= keys[row] == own ? 1U : 0U;
            }
        }
    }
    std::vector<Row> rows;
    for (Row row = 0; row < bears.size(); ++row) {
        if (bears[row] != 0) {
            rows.push_back(from + row);
        }
    }
    return rows;
}

/// Adds a table's rows to the ledger, and gives their features.
std::vector<Column> deriveInto(Ledger& ledger, const HistoryPlan& plan, const TableHistory& table,
                               std::size_t rowCount, std::uint32_t file,
                               const std::stop_token& stop) {
    const std::vector<Row> places = ledger.add(table.rows, file);
    const std::vector<Row> bearing =
        places.empty() ? places : bearingOn(plan, ledger.rows(), places);
    std::vector<Row> outRows(bearing.size(), missingCode);
    for (std::size_t row = 0; row < places.size(); ++row) {
        outRows[static_cast<std::size_t>(std::ranges::lower_bound(bearing, places[row]) -
                                         bearing.begin())] = table.tableRows[row];
    }
    return deriveHistory(plan, ledger.rows().take(bearing), outRows, rowCount, stop);
}

} // namespace

ScoringHistory::ScoringHistory(const TrainedModel& model, const ModelFeed& feed,
                               std::span<const double> holidays, const LedgerRows* booked)
    : model_(&model) {
    if (model.history) {
        coverage_.emplace(model.plan.history, *model.history, holidays);
        ledger_.emplace(booked != nullptr ? *booked : feed.keptRows());
        if (booked != nullptr) {
            coverage_->add(*booked, file_++, false);
        }
    }
}

FedRows ScoringHistory::backdated(const FedRows& rows) const {
    if (std::ranges::count(rows.repeats, true) == 0) {
        return rows;
    }
    const TimeParts& parts = model_->plan.time;
    const std::unordered_map<std::uint64_t, double> paidAt = ledger_->timesOf(rows.ids);
    const std::shared_ptr<const Column> own = eventTime(rows.table, parts);
    Column known = rows.labelTimes
                       ? *rows.labelTimes
                       : Column{.numbers = std::vector(rows.labels.size(), std::nan(""))};
    Table table = *rows.table;
    const std::size_t place = table.require(parts.date.front());
    std::vector<Column> columns = table.columns.release();
    std::vector<double> times = columns[place].numbers.toVector();
    std::vector<double> knownAt = known.numbers.toVector();
    for (Row row = 0; row < rows.repeats.size(); ++row) {
        if (rows.repeats[row]) {
            const auto paid = parts.all().size() == 1 ? paidAt.find(rows.ids[row]) : paidAt.end();
            knownAt[row] = std::fmin(knownAt[row], own->numbers[row]);
            times[row] =
                paid == paidAt.end() ? std::nan("") : paid->second * std::max(1.0, parts.unixUnits);
        }
    }
    columns[place].numbers = std::move(times);
    known.numbers = std::move(knownAt);
    table.columns = std::move(columns);
    FedRows placed = rows;
    placed.table = std::make_shared<const Table>(std::move(table));
    placed.labelTimes = std::make_shared<const Column>(std::move(known));
    return placed;
}

TableHistory ScoringHistory::historyOf(const FedRows& rows, const std::stop_token& stop) const {
    TableHistory history =
        fraudlens::historyOf(model_->plan.history, *rows.table,
                             eventTime(rows.table, model_->plan.time)->numbers.doubles(),
                             {rows.labels, rows.labelTimes ? rows.labelTimes->numbers.doubles()
                                                           : std::span<const double>()},
                             stop);
    if (!rows.ids.empty()) {
        std::ranges::transform(history.tableRows, history.rows.ids.begin(),
                               [&](Row row) { return rows.ids[row]; });
    }
    return history;
}

void ScoringHistory::addEarlier(BatchReader& file, const ModelFeed& feed,
                                const std::stop_token& stop) {
    // The steps of a payment must meet in one table.
    const std::size_t least = model_->payments.status.empty() ? ledger_->size() / 2 : SIZE_MAX;
    while (std::optional<Batch> batch = file.next(stop, least)) {
        const FedRows rows = backdated(feed.complete(std::move(batch->table)));
        const TableHistory history = historyOf(rows, stop);
        coverage_->add(history.rows, file_, false);
        ledger_->add(history.rows, file_);
    }
    startFile();
}

void ScoringHistory::survey(BatchReader& file, const ModelFeed& feed, const std::stop_token& stop) {
    double last = -std::numeric_limits<double>::infinity();
    std::vector<std::uint64_t> ids;
    while (std::optional<Batch> batch = file.next(stop)) {
        const FedRows rows = feed.complete(std::move(batch->table));
        std::ranges::copy_if(rows.ids, std::back_inserter(ids), std::identity());
        if (!ledger_) {
            continue;
        }
        const TableHistory history = historyOf(rows, stop);
        coverage_->add(history.rows, file_, true);
        coverage_->addUndated(undatedAmong(rows, model_->plan.time));
        if (history.rows.size() > 0) {
            inOrder_ = inOrder_ && history.rows.times.front() >= last;
            last = history.rows.times.back();
        }
    }
    sortNumbers(ids);
    repeatsKeys_ = std::ranges::adjacent_find(ids) != ids.end();
    if (ledger_) {
        holes_ = coverage_->takeHoles();
        surveyed_ = true;
    }
}

std::size_t ScoringHistory::rowsWanted() const {
    if (!surveyed_ || !holes_.empty()) {
        return 0;
    }
    return inOrder_ ? ledger_->size() / 4 : std::numeric_limits<std::size_t>::max();
}

ReadyRows ScoringHistory::prepare(const FedRows& given, const std::stop_token& stop) {
    if (!ledger_) {
        return readyFor(*model_, given);
    }
    const FedRows rows = backdated(given);
    if (surveyed_ && !holes_.empty()) {
        return readyFor(requireTwin(*model_), rows);
    }
    const TableHistory history = historyOf(rows, stop);
    if (!surveyed_) {
        coverage_->add(history.rows, file_, true);
        coverage_->addUndated(undatedAmong(given, model_->plan.time));
        Holes holes = coverage_->takeHoles();
        const bool hasHoles = !holes.empty();
        if (holes_.empty()) {
            holes.undated += holes_.undated;
            holes_ = std::move(holes);
        }
        if (hasHoles) {
            ledger_->add(history.rows, file_);
            return readyFor(requireTwin(*model_), rows);
        }
    }
    if (history.rows.size() > 0) {
        const HistoryPlan& plan = model_->plan.history;
        const double needed =
            history.rows.times.front() - (plan.reach() + KeptHistory::spareDays) * plan.day;
        coverage_->forgetBefore(needed);
        ledger_->forgetBefore(needed);
    }
    return readyFor(
        *model_, rows,
        deriveInto(*ledger_, model_->plan.history, history, rows.table->rowCount, file_, stop));
}

} // namespace fraudlens

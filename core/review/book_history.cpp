#include "core/review/book_history.h"

#include "core/base/error.h"
#include "core/features/history_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace fraudlens::review {
namespace {

/// The bits of each payment's amount, then each of its keys, as a model's plan has them.
std::vector<std::uint64_t> historyColumns(BookStore& store, const TrainedModel& model,
                                          const Payments& payments, const std::stop_token& stop) {
    const Table table =
        tableOf(store, payments, ModelFeed(model, {}, stop).wanted(ModelFeed::Need::History),
                model.usual, stop);
    std::vector<double> times(payments.size());
    std::ranges::transform(payments, times.begin(), &BookedPayment::time);
    const auto [rows, tableRows] = historyOf(model.plan.history, table, times, {}, stop);
    requireIntact(tableRows.size() == times.size());
    std::vector<std::uint64_t> columns(times.size() * (1 + rows.keys.size()));
    for (std::size_t place = 0; place < tableRows.size(); ++place) {
        columns[tableRows[place]] = std::bit_cast<std::uint64_t>(rows.amounts[place]);
        for (std::size_t key = 0; key < rows.keys.size(); ++key) {
            columns[(1 + key) * times.size() + tableRows[place]] = rows.keys[key][place];
        }
    }
    return columns;
}

} // namespace

Day firstDayBehind(const ModelSwitch& inForce, Day day) {
    return inForce.reach > 0 && day != undated
               ? day - static_cast<Day>(std::ceil(inForce.reach)) - 1
               : day;
}

LedgerRows BookHistory::keptRows(const ModelSwitch& inForce, double from) const {
    const KeptHistory& kept = *store_.model(inForce.model)->history;
    std::vector<Row> places = firstRows(std::isnan(inForce.keptUntil) ? 0 : kept.rows.size());
    std::erase_if(places, [&](Row place) { return kept.rows.times[place] < from; });
    LedgerRows rows = kept.rows.take(places);
    for (std::size_t row = 0; row < places.size(); ++row) {
        const bool listed = !kept.listKeys.empty();
        if (listed && rows.times[row] < labels_.listedUntil()) {
            rows.mergeLabel(row, {0});
        }
        if (const auto report =
                matching_.unmatched.find(listed ? kept.listKeys[places[row]] : rows.ids[row]);
            report != matching_.unmatched.end()) {
            rows.mergeLabel(row, {1, report->second});
        }
    }
    return rows;
}

void BookHistory::addDay(LedgerRows& rows, std::int64_t model, Day day) {
    const Payments payments = store_.payments(day);
    const std::string name = fmt::format("history {}", model);
    std::vector<std::uint64_t> columns = store_.array<std::uint64_t>(day, name);
    if (columns.empty()) {
        columns = historyColumns(store_, *store_.model(model), payments, stop_);
        store_.setArray(day, name, blobOf(columns));
    }
    requireIntact(columns.size() == payments.size() * (1 + rows.keys.size()));
    const std::vector<Label> labels = labels_.of(day, payments, store_.model(model)->labelDelay());
    for (std::size_t row = 0; row < payments.size(); ++row) {
        rows.times.push_back(payments[row].time);
        rows.ids.push_back(payments[row].key);
        rows.amounts.push_back(std::bit_cast<double>(columns[row]));
        rows.labels.push_back(labels[row].value);
        rows.knownAt.push_back(std::fmax(payments[row].time, labels[row].knownAt));
    }
    for (std::size_t key = 0; key < rows.keys.size(); ++key) {
        const auto own = std::span(columns).subspan((1 + key) * payments.size(), payments.size());
        rows.keys[key].insert(rows.keys[key].end(), own.begin(), own.end());
    }
}

BookHistory::Rows BookHistory::upTo(const ModelSwitch& inForce, Day first, Day last) {
    const Day from = firstDayBehind(inForce, first);
    LedgerRows kept = keptRows(inForce, store_.calendar().startOf(from));
    LedgerRows booked;
    booked.keys.resize(kept.keys.size());
    std::map<Day, std::size_t> ends;
    for (const BookedDay& day : store_.days()) {
        throwIfStopped(stop_);
        if (day.day >= from && day.day <= last) {
            addDay(booked, inForce.model, day.day);
            ends[day.day] = booked.size();
        }
    }
    requireIntact(std::ranges::is_sorted(booked.times));
    Rows rows{Ledger(std::move(kept))};
    const std::vector<Row> places = rows.ledger.add(booked, 1);
    auto begin = places.begin();
    for (const auto& [day, end] : ends) {
        const auto next = places.begin() + static_cast<std::ptrdiff_t>(end);
        rows.places[day].assign(std::exchange(begin, next), next);
    }
    return rows;
}

} // namespace fraudlens::review

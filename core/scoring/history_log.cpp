#include "core/scoring/history_log.h"

#include "core/base/random.h"
#include "core/features/history_windows.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace fraudlens {
namespace {

std::uint64_t identityOf(const HistoryRows& rows, Row row) {
    const double amount = rows.amounts[row];
    std::uint64_t identity =
        mixBits(mixBits(std::bit_cast<std::uint64_t>(rows.times[row])) +
                (std::isnan(amount) ? 1 : std::bit_cast<std::uint64_t>(amount + 0.0)));
    for (const std::vector<std::uint64_t>& keys : rows.keys) {
        identity = mixBits(identity + keys[row]);
    }
    return identity;
}

Row firstFrom(const HistoryRows& rows, double time) {
    return static_cast<Row>(std::ranges::lower_bound(rows.times, time) - rows.times.begin());
}

} // namespace

HistoryLog::HistoryLog(const HistoryPlan& plan, HistoryRows kept)
    : plan_(&plan), rows_(std::move(kept)), files_(rows_.size()) {}

std::vector<Row> HistoryLog::matches(const HistoryRows& rows, std::uint32_t file) {
    std::unordered_map<std::uint64_t, std::vector<Row>> unmatched;
    for (Row row = firstFrom(rows_, rows.times.front());
         row < rows_.size() && rows_.times[row] <= rows.times.back(); ++row) {
        if (files_[row] != file) {
            unmatched[identityOf(rows_, row)].push_back(row);
        }
    }
    std::vector<Row> places(rows.size(), missingCode);
    for (Row row = 0; row < rows.size() && !unmatched.empty(); ++row) {
        const auto same = unmatched.find(identityOf(rows, row));
        if (same == unmatched.end() || same->second.empty()) {
            continue;
        }
        const Row place = places[row] = same->second.back();
        same->second.pop_back();
        files_[place] = file;
        // A newer list of positives need not repeat the older ones.
        if (rows.labels[row] != noLabel && rows_.labels[place] != 1) {
            rows_.labels[place] = rows.labels[row];
            rows_.knownAt[place] = rows.knownAt[row];
        }
    }
    return places;
}

void HistoryLog::rearrange(std::span<const Row> order) {
    std::vector<std::uint32_t> files(order.size());
    std::ranges::transform(order, files.begin(), [&](Row row) { return files_[row]; });
    rows_ = rows_.take(order);
    files_ = std::move(files);
}

std::vector<Row> HistoryLog::add(const HistoryRows& rows, std::uint32_t file) {
    if (rows.size() == 0) {
        return {};
    }
    std::vector<Row> places = matches(rows, file);
    std::vector<Row> fresh;
    for (Row row = 0; row < rows.size(); ++row) {
        if (places[row] == missingCode) {
            places[row] = static_cast<Row>(size() + fresh.size());
            fresh.push_back(row);
        }
    }
    const bool inOrder =
        fresh.empty() || size() == 0 || rows.times[fresh.front()] >= rows_.times.back();
    const std::ptrdiff_t before = std::ssize(files_);
    rows_.append(rows, fresh);
    files_.resize(size(), file);
    if (!inOrder) {
        std::vector<Row> order = firstRows(size());
        std::ranges::inplace_merge(order, order.begin() + before, {},
                                   [&](Row row) { return rows_.times[row]; });
        rearrange(order);
        std::vector<Row> moved(order.size());
        for (Row place = 0; place < order.size(); ++place) {
            moved[order[place]] = place;
        }
        std::ranges::for_each(places, [&](Row& place) { place = moved[place]; });
    }
    return places;
}

std::vector<Row> HistoryLog::bearingOn(std::span<const Row> places) const {
    // For a few rows, finding their entities costs less than sweeping everybody's.
    constexpr std::size_t fewRows = 64;
    const auto [first, last] = std::ranges::minmax(places);
    const Row from = firstFrom(rows_, rows_.times[first] - (plan_->reach() + 1) * plan_->day);
    std::vector<std::uint8_t> bears(last + 1 - from, places.size() > fewRows ? 1 : 0);
    for (const Row place : places.first(places.size() > fewRows ? 0 : places.size())) {
        bears[place - from] = 1;
        for (std::size_t key = 0; key < plan_->keys.size(); ++key) {
            const std::span keys = std::span(rows_.keys[key]).subspan(from, bears.size());
            const std::uint64_t own = rows_.keys[key][place];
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

std::vector<Column> HistoryLog::derive(const TableHistory& table, std::size_t rowCount,
                                       std::uint32_t file, const std::stop_token& stop) {
    const std::vector<Row> places = add(table.rows, file);
    const std::vector<Row> bearing = places.empty() ? places : bearingOn(places);
    std::vector<Row> outRows(bearing.size(), missingCode);
    for (std::size_t row = 0; row < places.size(); ++row) {
        outRows[static_cast<std::size_t>(std::ranges::lower_bound(bearing, places[row]) -
                                         bearing.begin())] = table.tableRows[row];
    }
    return deriveHistory(*plan_, rows_.take(bearing), outRows, rowCount, stop);
}

void HistoryLog::forgetBefore(double time) {
    const Row first = firstFrom(rows_, time);
    if (std::size_t{4} * first > size()) {
        rearrange(std::span<const Row>(firstRows(size())).subspan(first));
    }
}

} // namespace fraudlens

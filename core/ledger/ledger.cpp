#include "core/ledger/ledger.h"

#include "core/base/random.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace fraudlens {
namespace {

/// One without a key is known by all that is kept of it.
std::uint64_t cellIdentityOf(const LedgerRows& rows, Row row) {
    std::uint64_t identity =
        mixBits(mixBits(numberHash(rows.times[row])) + numberHash(rows.amounts[row]));
    for (const std::vector<std::uint64_t>& keys : rows.keys) {
        identity = mixBits(identity + keys[row]);
    }
    return identity;
}

/// A payment is known by its key and its time.
std::uint64_t keyIdentityOf(const LedgerRows& rows, Row row) {
    return mixBits(rows.ids[row] + numberHash(rows.times[row]));
}

} // namespace

void LedgerRows::mergeLabel(std::size_t row, const Label& other) {
    Label label = labelOf(row);
    label.merge(other);
    labels[row] = label.value;
    knownAt[row] = std::fmax(times[row], label.knownAt);
}

Row LedgerRows::firstFrom(double time) const {
    return static_cast<Row>(std::ranges::lower_bound(times, time) - times.begin());
}

void LedgerRows::append(const LedgerRows& from, std::span<const Row> places) {
    const auto add = [&](auto& to, const auto& values) {
        const std::size_t before = to.size();
        to.resize(before + places.size());
        std::ranges::transform(places, to.data() + before,
                               [&](Row place) { return values[place]; });
    };
    add(times, from.times);
    add(ids, from.ids);
    add(amounts, from.amounts);
    add(labels, from.labels);
    add(knownAt, from.knownAt);
    keys.resize(from.keys.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        add(keys[key], from.keys[key]);
    }
}

LedgerRows LedgerRows::take(std::span<const Row> places) const {
    LedgerRows taken;
    taken.append(*this, places);
    return taken;
}

Ledger::Ledger(LedgerRows kept)
    : rows_(std::move(kept)), files_(rows_.size()),
      newestOfFile_{rows_.size() > 0 ? rows_.times.back() : 0} {}

std::vector<Row> Ledger::matches(const LedgerRows& rows, std::uint32_t file) {
    newestOfFile_.resize(std::max<std::size_t>(newestOfFile_.size(), file + 1),
                         std::numeric_limits<double>::lowest());
    newestOfFile_[file] = std::max(newestOfFile_[file], rows.times.back());
    // Both sides are in the order of time, so only one instant's payments are sought among at once.
    std::vector<std::pair<std::uint64_t, Row>> known;
    Row next = rows_.firstFrom(rows.times.front());
    const auto moveTo = [&](double time) {
        known.clear();
        for (; next < size() && rows_.times[next] <= time; ++next) {
            if (rows_.times[next] == time && files_[next] != file) {
                known.emplace_back(cellIdentityOf(rows_, next), next);
                if (rows_.ids[next] != 0) {
                    known.emplace_back(keyIdentityOf(rows_, next), next);
                }
            }
        }
        std::ranges::sort(known);
    };
    const auto find = [&](std::uint64_t identity, std::uint64_t id) {
        const auto alike = std::ranges::equal_range(known, identity, {},
                                                    [](const auto& one) { return one.first; });
        const auto same = std::ranges::find_if(alike, [&](const auto& one) {
            const std::uint64_t other = rows_.ids[one.second];
            return files_[one.second] != file && (id == 0 || other == 0 || id == other);
        });
        return same == alike.end() ? missingCode : same->second;
    };

    std::vector<Row> places(rows.size(), missingCode);
    for (Row row = 0; row < rows.size(); ++row) {
        if (row == 0 || rows.times[row] != rows.times[row - 1]) {
            moveTo(rows.times[row]);
        }
        Row place = find(keyIdentityOf(rows, row), rows.ids[row]);
        if (place == missingCode) {
            place = find(cellIdentityOf(rows, row), rows.ids[row]);
        }
        if (place == missingCode) {
            continue;
        }
        places[row] = place;
        rows_.mergeLabel(place, rows.labelOf(row));
        if (newestOfFile_[file] >= newestOfFile_[std::exchange(files_[place], file)]) {
            rows_.amounts[place] = rows.amounts[row];
            for (std::size_t key = 0; key < rows.keys.size(); ++key) {
                rows_.keys[key][place] = rows.keys[key][row];
            }
        }
    }
    return places;
}

std::unordered_map<std::uint64_t, double>
Ledger::timesOf(std::span<const std::uint64_t> ids) const {
    const std::unordered_set<std::uint64_t> wanted(ids.begin(), ids.end());
    std::unordered_map<std::uint64_t, double> times;
    for (Row row = 0; row < size(); ++row) {
        if (wanted.contains(rows_.ids[row])) {
            times.emplace(rows_.ids[row], rows_.times[row]);
        }
    }
    return times;
}

void Ledger::rearrange(std::span<const Row> order) {
    std::vector<std::uint32_t> files(order.size());
    std::ranges::transform(order, files.begin(), [&](Row row) { return files_[row]; });
    rows_ = rows_.take(order);
    files_ = std::move(files);
}

std::vector<Row> Ledger::add(const LedgerRows& rows, std::uint32_t file) {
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

void Ledger::forgetBefore(double time) {
    const Row first = rows_.firstFrom(time);
    if (std::size_t{4} * first > size()) {
        rearrange(std::span<const Row>(firstRows(size())).subspan(first));
    }
}

} // namespace fraudlens

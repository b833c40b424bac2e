#include "core/scoring/kept_history.h"

#include "core/ledger/list_keys.h"
#include "core/ledger/payments.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

std::size_t weekdayOf(double days) {
    return static_cast<std::size_t>(std::clamp(days - 7 * std::floor(days / 7), 0.0, 6.0));
}

void learnPauses(KeptHistory& kept, double day) {
    const std::vector<double>& times = kept.rows.times;
    kept.idleDays.fill(times.back() - times.front() > 13 * day);
    for (const double time : times) {
        kept.idleDays.at(weekdayOf(time / day)) = false;
    }
    // The longest of all may be an outage. A night comes again.
    std::array<double, 2> longest{};
    for (std::size_t place = 1; place < times.size(); ++place) {
        if (times[place] - times[place - 1] > longest[0]) {
            longest[0] =
                std::max(longest[0], kept.pauseBetween(times[place - 1], times[place], day));
            std::ranges::sort(longest);
        }
    }
    kept.longestPause = std::max(0.75 * day, 1.4 * longest[0]);
}

} // namespace

double KeptHistory::pauseBetween(double from, double to, double day) const {
    double pause = to - from;
    for (int ahead = 1; ahead < 14 && (std::floor(from / day) + ahead + 1) * day <= to; ++ahead) {
        pause -= idleDays.at(weekdayOf(from / day + ahead)) ? day : 0;
    }
    return pause;
}

KeptHistory keepHistory(const Dataset& data, const HistoryPlan& plan, const std::stop_token& stop) {
    const Table& table = *data.table;
    // The dataset's timeline does not know the rows that have no label yet.
    const Timeline timeline(data.times,
                            {firstRows(table.rowCount), std::vector<std::uint8_t>(table.rowCount)},
                            plan.day);
    const double end = timeline.wholeDays().end;
    const double from = end - (plan.reach() + KeptHistory::spareDays) * plan.day;
    std::vector<double> keptTimes(table.rowCount, std::nan(""));
    for (const Row row : timeline.within({from, end})) {
        keptTimes[row] = data.times[row];
    }
    TableHistory newest =
        historyOf(plan, table, keptTimes, {data.labelsOrNone(), data.labelTimes}, stop);
    const std::vector<Row>& keptRows = newest.tableRows;
    const std::span<const Row> dated = timeline.within(timeline.wholeDays());
    KeptHistory kept{.rows = std::move(newest.rows),
                     .logStart = dated.empty() ? end : data.times[dated.front()],
                     .labelsEnd = end,
                     .timesAreDates = data.timesAreDates};
    learnPauses(kept, plan.day);

    const auto list = std::ranges::find_if(
        table.additions, [](const Addition& one) { return !one.list.keys.empty(); });
    if (list != table.additions.end() && plan.usesLabels()) {
        kept.listKeys = listKeyHashes(table, list->list.keys, keptRows);
    }
    if (!table.payments.key.empty()) {
        const Column& key = table.columns[table.require(table.payments.key)];
        std::ranges::transform(keptRows, kept.rows.ids.begin(),
                               [&](Row row) { return idHash(key, row); });
    }
    if (!data.hasLabel() || !data.timeline) {
        return kept;
    }
    // With their own times, labels that are not in yet count as negatives, as they did in training.
    const bool unripe = data.unripe && data.labelTimes.empty();
    kept.labelsEnd = unripe ? data.unripe->span.start : data.timeline->wholeDays().end;
    for (std::size_t place = 0; place < kept.rows.size(); ++place) {
        if (kept.rows.times[place] >= kept.labelsEnd && kept.rows.labels[place] == 0) {
            kept.rows.labels[place] = noLabel;
        }
    }
    const TimeSpan ripe{data.timeline->wholeDays().start, kept.labelsEnd};
    kept.labelledShare =
        static_cast<double>(data.timeline->within(ripe).size()) /
        static_cast<double>(std::max<std::size_t>(1, timeline.within(ripe).size()));
    return kept;
}

} // namespace fraudlens

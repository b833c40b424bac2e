#include "core/explain/segments.h"

#include "core/base/format.h"
#include "core/table/distinct.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace fraudlens {
namespace {

/// Parts the values at ascending cuts; missing ones come last.
template <class Name>
Segments inBands(std::span<const double> values, std::span<const double> cuts,
                 const Name& nameOfBand) {
    Segments segments{.ofRow = std::vector<std::uint32_t>(values.size())};
    std::ranges::transform(values, segments.ofRow.begin(), [&](double value) {
        return std::isnan(value) ? std::ssize(cuts) + 1
                                 : std::ranges::upper_bound(cuts, value) - cuts.begin();
    });
    for (std::size_t band = 0; band <= cuts.size(); ++band) {
        segments.names.push_back(nameOfBand(band));
    }
    segments.names.emplace_back("missing");
    return segments;
}

/// At round numbers near the quantiles of all rows and of the positives.
Segments byBand(std::span<const double> values, const TestedRows& tested) {
    std::set<double> round;
    for (const auto* rows : {&tested.ranked, &tested.positives}) {
        std::vector<double> sample;
        for (std::size_t place = 0; place < rows->size(); place += rows->size() / 5000 + 1) {
            sample.push_back(values[(*rows)[place].row]);
        }
        std::erase_if(sample, [](double value) { return std::isnan(value); });
        std::ranges::sort(sample);
        for (std::size_t fifth = 1; fifth < 5 && !sample.empty(); ++fifth) {
            round.insert(
                parseExact(fmt::format("{:.1g}", sample[fifth * sample.size() / 5])).value_or(0));
        }
    }
    const std::vector cuts(round.begin(), round.end());
    return inBands(values, cuts, [&](std::size_t band) {
        return cuts.empty() ? "all"
               : band == 0  ? "under " + numberText(cuts[0])
               : band == cuts.size()
                   ? numberText(cuts.back()) + " or more"
                   : numberText(cuts[band - 1]) + " to under " + numberText(cuts[band]);
    });
}

Segments byWeek(const Dataset& data, const TestedRows& tested) {
    constexpr std::size_t mostWeeks = 200;
    requireDays(data, "Parting by week");
    const TimeSpan whole = data.timeline->wholeDays();
    const double start = tested.period.value_or(whole).start;
    const double week = 7 * data.timeline->day();
    const double step = week * std::ceil((whole.end - start) / week / mostWeeks);
    std::vector<double> cuts;
    while (start + step * (cuts.size() + 1) < whole.end) {
        cuts.push_back(start + step * (cuts.size() + 1));
    }
    return inBands(data.times, cuts, [&](std::size_t band) {
        return "from " + formatTime(data, start + step * band);
    });
}

Segments byValue(const Column& column, const TestedRows& tested, std::size_t most) {
    Segments segments;
    const std::vector<DistinctValue> values =
        distinctValues(column, missingCode, {}, &segments.ofRow);
    if (!column.isCoded() && values.size() > most) {
        return byBand(column.numbers.toVector(), tested);
    }
    std::vector<Row> order = firstRows(values.size());
    std::ranges::stable_sort(order, {}, [&](Row value) {
        return column.isCoded() ? -static_cast<double>(values[value].count)
                                : column.numbers[values[value].firstRow];
    });
    const auto named = static_cast<std::uint32_t>(std::min(most, order.size()));
    std::vector<std::uint32_t> ofValue(values.size(), named);
    for (std::uint32_t place = 0; place < named; ++place) {
        ofValue[order[place]] = place;
        segments.names.push_back(column.text(values[order[place]].firstRow));
    }
    segments.names.push_back(formatCount(order.size() - named) + " others");
    segments.names.emplace_back("missing");
    for (std::uint32_t& code : segments.ofRow) {
        code = code == missingCode ? named + 1 : ofValue[code];
    }
    return segments;
}

double amountOf(const Dataset& data, Row row) {
    return !data.amounts.empty() && data.amounts[row] > 0 ? data.amounts[row] : 0;
}

} // namespace

std::vector<Confusion> Segments::countsAt(const Dataset& data, const Tuning& tuning,
                                          const Policy& policy) const {
    std::vector<Confusion> counts = withoutAlerts;
    for (const ScoredRow& row : tuning.mayAlertUnder(policy)) {
        if (const Decision decision = tuning.decide(policy, row); decision != Decision::Allow) {
            Confusion& own = counts[ofRow[row.row]];
            const bool positive = data.labels[row.row] != 0;
            --(positive ? own.fn : own.tn);
            own.add(positive, decision, positive ? amountOf(data, row.row) : 0);
        }
    }
    for (Confusion& own : counts) {
        own.negativeWeight = tuning.curve.negativeWeight();
        own.fp *= own.negativeWeight;
        own.tn *= own.negativeWeight;
        own.blockedFp *= own.negativeWeight;
    }
    return counts;
}

std::optional<double> falseAlertRatio(const Confusion& segment, const Confusion& all) {
    const Confusion rest{.fp = all.fp - segment.fp, .tn = all.tn - segment.tn};
    if (segment.negatives() == 0 || rest.fp < all.negativeWeight / 2) {
        return std::nullopt;
    }
    return segment.falseAlertRate() / rest.falseAlertRate();
}

Segments makeSegments(const Dataset& data, const TestedRows& tested, const SegmentBy& by,
                      std::size_t most) {
    const bool derived = data.derived && data.derived->find(by.column);
    const Table& table = derived ? *data.derived : *data.table;
    Segments segments = by.kind == SegmentBy::Kind::Week ? byWeek(data, tested)
                        : by.kind == SegmentBy::Kind::Amount
                            ? byBand(data.amounts, tested)
                            : byValue(table.columns[table.require(by.column)], tested, most);
    segments.withoutAlerts.resize(segments.names.size());
    segments.atStake.resize(segments.names.size());
    for (const ScoredRow& row : tested.ranked) {
        const bool positive = data.labels[row.row] != 0;
        segments.withoutAlerts[segments.ofRow[row.row]].add(positive, Decision::Allow, 0);
        segments.atStake[segments.ofRow[row.row]] += positive ? amountOf(data, row.row) : 0;
    }
    return segments;
}

RowList rowsInSegment(const RowList& list, const Segments& segments, std::uint32_t segment) {
    RowList own{.table = list.table, .data = list.data};
    for (std::size_t place = 0; place < list.rows.size(); ++place) {
        if (segments.ofRow[list.rows[place]] == segment && !std::isnan(list.scores[place])) {
            own.rows.push_back(list.rows[place]);
            own.scores.push_back(list.scores[place]);
        }
    }
    return own;
}

Duel duelOf(const Dataset& data, std::span<const ScoredRow> model, std::span<const ScoredRow> other,
            std::size_t alerts) {
    Duel duel{std::min({alerts, model.size(), other.size()})};
    std::set<Row> caughtByModel;
    std::size_t both = 0;
    for (const auto& [ranked, side] : {std::pair(model, &duel.model), {other, &duel.other}}) {
        for (const ScoredRow& row : ranked.first(duel.alerts)) {
            if (data.labels[row.row] != 0) {
                ++side->caught;
                side->amount += amountOf(data, row.row);
                both += caughtByModel.insert(row.row).second ? 0 : 1;
            }
        }
    }
    duel.model.alone = duel.model.caught - both;
    duel.other.alone = duel.other.caught - both;
    return duel;
}

bool spansWeeks(const Dataset& data) {
    constexpr double twoWeeks = 14;
    return data.timeline && data.timeline->days() >= twoWeeks;
}

} // namespace fraudlens

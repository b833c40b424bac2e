#include "core/explain/card_timeline.h"

#include "core/table/name_words.h"
#include "core/table/words.h"

#include <cmath>
#include <set>

namespace fraudlens {

bool linksCards(const std::string& column) {
    const OwnerKind* kind = NameWords(column).owner();
    return kind != nullptr && (kind->owner == Owner::Device || kind->owner == Owner::Contact);
}

std::string sharedLine(const std::string& link, std::span<const std::string> cards) {
    return link + ": " + shortList(cards, 8);
}

CardTimeline timelineOf(const Dataset& data, const Tuning& tuning, const Policy& policy, Row row) {
    const Column& cards = data.table->columns[*data.roles.group];
    const double day = data.timeline->day();
    const double end = data.timeline->dayStart(data.times[row]) + day;
    const std::span<const Row> recent =
        std::isnan(end) ? std::span<const Row>()
                        : data.timeline->within({end - CardTimeline::days * day, end});
    std::set<Row> alerts;
    for (const ScoredRow& one : tuning.mayAlertUnder(policy)) {
        if (data.groups[one.row] == data.groups[row] &&
            tuning.decide(policy, one) != Decision::Allow) {
            alerts.insert(one.row);
        }
    }
    CardTimeline timeline{cards.text(row), data.timesAreDates};
    for (const Row other : recent) {
        if (data.groups[other] == data.groups[row]) {
            timeline.events.push_back(
                {data.times[other],
                 data.roles.amount ? data.roles.amountRule.paid(
                                         data.table->columns[*data.roles.amount].numbers[other])
                                   : 1,
                 alerts.contains(other), data.labels[other] != 0});
        }
    }
    for (const Column& link : data.table->columns) {
        if (&link == &cards || !link.isCoded() || !linksCards(link.name) || link.isMissing(row)) {
            continue;
        }
        std::set<std::string> others;
        for (const Row other : recent) {
            if (link.codes[other] == link.codes[row] && data.groups[other] != data.groups[row]) {
                others.insert(cards.text(other));
            }
        }
        if (!others.empty()) {
            timeline.shared.push_back(sharedLine(link.name + " " + link.text(row),
                                                 std::vector(others.begin(), others.end())));
        }
    }
    return timeline;
}

} // namespace fraudlens

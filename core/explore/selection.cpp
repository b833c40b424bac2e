#include "core/explore/selection.h"

#include "core/explore/conditions.h"
#include "core/features/feature_terms.h"
#include "core/table/words.h"

#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

std::shared_ptr<const RowSet> rowsOf(const Dataset& data, const std::string& condition,
                                     const Selected* earlier, const std::stop_token& stop) {
    if (earlier != nullptr) {
        const std::vector<std::string>& known = earlier->selection.conditions;
        if (const auto same = std::ranges::find(known, condition); same != known.end()) {
            return earlier->rowsOfConditions[same - known.begin()];
        }
    }
    return std::make_shared<const RowSet>(rowsWhere(scopeOf(data), condition, stop));
}

} // namespace

Selection Selection::fromText(std::string_view text) {
    return trimmed(text).empty() ? Selection() : Selection{conjunctsOf(text)};
}

std::string Selection::text() const {
    return joinedByAnd(conditions);
}

Selection Selection::with(const Dataset& data, std::string_view term,
                          const std::string& condition) const {
    Selection changed;
    bool placed = condition.empty();
    for (const std::string& own : conditions) {
        if (!isAbout(data, own, term)) {
            changed.conditions.push_back(own);
        } else if (!std::exchange(placed, true)) {
            changed.conditions.push_back(condition);
        }
    }
    if (!placed) {
        changed.conditions.push_back(condition);
    }
    return changed;
}

RowSet Selected::rowsApartFrom(const Dataset& data, std::span<const std::string> terms) const {
    RowSet kept = RowSet::all(rows().tableRows());
    for (std::size_t place = 0; place < rowsOfConditions.size(); ++place) {
        if (std::ranges::none_of(terms, [&](const std::string& term) {
                return isAbout(data, selection.conditions[place], term);
            })) {
            kept &= *rowsOfConditions[place];
        }
    }
    return kept;
}

const BinCounts& Selected::shownCounts(std::size_t facet) const {
    const auto context = contexts.find(facet);
    return context != contexts.end() ? context->second : figures.tally.counts[facet];
}

Selected select(const Dataset& data, const Overview& overview, Selection selection,
                const Selected* earlier, const std::stop_token& stop) {
    Selected selected{.selection = std::move(selection)};
    if (selected.isEverything()) {
        selected.figures = overview.whole;
        return selected;
    }
    const std::vector<std::string>& conditions = selected.selection.conditions;
    RowSet rows = overview.whole.tally.rows;
    for (const std::string& condition : conditions) {
        rows &= *selected.rowsOfConditions.emplace_back(rowsOf(data, condition, earlier, stop));
    }
    selected.figures =
        figuresOf(data, overview, rows, earlier != nullptr ? &earlier->figures : nullptr, stop);

    for (std::size_t index = 0; index < overview.facets.size(); ++index) {
        const Facet& facet = overview.facets[index];
        if (std::ranges::none_of(conditions, [&](const std::string& condition) {
                return isAbout(data, condition, facet.term);
            })) {
            continue;
        }
        const Tally whole{overview.whole.tally.rows, {overview.whole.tally.counts[index]}};
        const Tally chosen{rows, {selected.figures.tally.counts[index]}};
        selected.contexts[index] = countBins(std::array{&facet.bins}, overview.classes,
                                             selected.rowsApartFrom(data, {&facet.term, 1}),
                                             std::array{&whole, &chosen}, stop)
                                       .counts.front();
    }
    return selected;
}

} // namespace fraudlens

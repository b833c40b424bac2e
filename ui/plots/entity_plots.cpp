#include "ui/plots/entity_plots.h"

#include "core/base/format.h"
#include "core/table/words.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

constexpr double nearStep = 0.14;
constexpr double furtherStep = 1.14;

QString nodeName(const EntityLink& link) {
    if (link.others > 0) {
        return qs(formatCount(link.others) + " more");
    }
    const std::string noun = entityNoun(link.entity.column);
    return qs((noun.empty() ? shortened(link.entity.column, 14) : noun) + " " +
              shortened(link.entity.value, 18))
        .simplified();
}

} // namespace

ChartSpec entityTimelinePlot(const Dataset& data, const EntityView& view) {
    const double first = data.times[view.rows.front()];
    const double last = data.times[view.rows.back()];
    const double margin = std::max((last - first) / 25, data.dayLength.value_or(12) / 24);
    const bool money = !data.amounts.empty();
    ChartSpec spec{.title = qs("Timeline of " + view.entity.column + " " + view.entity.value),
                   .caption = qs(data.table->name),
                   .x = timeAxis(data, first - margin, last + margin),
                   .y = {.title = money ? "Amount" : "Rows so far",
                         .format = money ? Axis::Format::Number : Axis::Format::Whole},
                   .clouds = {{.colour = negativeColour, .size = 1.4},
                              {.colour = positiveColour, .size = 1.8}}};
    for (std::size_t place = 0; place < view.rows.size(); ++place) {
        const Row row = view.rows[place];
        const double height =
            money ? std::fmax(data.amounts[row], 0) : static_cast<double>(place + 1);
        spec.y.max = std::max(spec.y.max, 1.08 * height);
        spec.clouds[data.labels[row]].points.push_back(
            {timePosition(data, data.times[row]), height});
    }
    spec.y.min = -0.03 * spec.y.max;
    if (data.hasLabel()) {
        spec.legend = {
            {capitalised(data.wording.negatives), negativeColour, {}, LegendEntry::Key::Ring},
            {capitalised(data.wording.positives), positiveColour, {}, LegendEntry::Key::Ring}};
    }
    return spec;
}

const EntityLink* LinksPicture::nodeAt(PlotPoint point) const {
    const auto found = std::ranges::find_if(nodes, [&](const auto& node) {
        return point.x > node.first.x - 0.05 && point.x < node.first.x + 0.8 &&
               std::abs(point.y - node.first.y) < 0.5 && node.second.others == 0;
    });
    return found == nodes.end() ? nullptr : &found->second;
}

LinksPicture linksPicture(const Dataset& data, const EntityView& view) {
    LinksPicture picture{
        {.title = qs("Linked to " + view.entity.column + " " + view.entity.value),
         .caption =
             qs(data.table->name + ". Beside it stand its direct links, and then their links."),
         .x = {.min = -0.05, .max = 2.05, .format = Axis::Format::Hidden},
         .y = {.format = Axis::Format::Hidden},
         .clouds = {{.colour = negativeColour, .size = 2},
                    {.colour = positiveColour, .size = 2},
                    {.colour = neutralColour, .size = 1.2}}}};
    ChartSpec& spec = picture.spec;
    // Each node has a line of its own, so that no two names meet.
    double line = 0;
    const auto addNode = [&](double x, const EntityLink& link) {
        const PlotPoint at{x, line--};
        const RowTotals& totals = link.totals;
        spec.clouds[link.others > 0 ? 2 : totals.positives > 0 ? 1 : 0].points.push_back(at);
        spec.notes.push_back(
            {at,
             " " + nodeName(link) +
                 (link.others > 0
                      ? ""
                      : qs("  (" + (data.hasLabel() ? formatCount(totals.positives) + " of " : "") +
                           formatCount(totals.rows) + ")"))});
        picture.nodes.emplace_back(at, link);
        return at;
    };
    const auto addBranch = [&](PlotPoint from, PlotPoint to) {
        spec.lines.push_back({{from, {from.x, to.y}, to}, neutralColour, 1});
    };
    const PlotPoint root = addNode(0, {view.entity, view.totals});
    for (const EntityLink& link : view.links) {
        const PlotPoint near = addNode(nearStep, link);
        addBranch(root, near);
        const PlotPoint fork{furtherStep - 0.07, near.y};
        line += link.further.empty() ? 0 : 1;
        for (const EntityLink& further : link.further) {
            const PlotPoint end = addNode(furtherStep, further);
            addBranch(fork, end);
        }
        if (!link.further.empty()) {
            // Under the name, which it would strike through.
            spec.lines.push_back(
                {{near, {near.x, near.y - 0.48}, {fork.x, near.y - 0.48}, fork}, neutralColour, 1});
        }
    }
    spec.y.max = 0.6;
    spec.y.min = std::min(line + 0.4, -12.0);
    if (data.hasLabel()) {
        spec.legend = {
            {qs("Has " + data.wording.positives + ": in brackets, how many among its rows"),
             positiveColour,
             {},
             LegendEntry::Key::Ring},
            {"Has none", negativeColour, {}, LegendEntry::Key::Ring}};
    }
    return picture;
}

} // namespace fraudlens

#include "ui/pages/parts/timeline_view.h"

#include "ui/charts/chart_view.h"
#include "ui/common/colours.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"

#include <QLabel>

#include <algorithm>
#include <cmath>
#include <vector>

namespace fraudlens {
namespace {

/// The stems of the alerts or of the rest as one line, which passes between them far below the
/// plot. Of those too close to tell apart, the tallest stands for all.
std::vector<PlotPoint> stems(const CardTimeline& timeline, bool ofAlerts) {
    constexpr double outOfSight = -1e30;
    const double closest = (timeline.events.back().time - timeline.events.front().time) / 300;
    std::vector<PlotPoint> line;
    for (const CardTimeline::Event& event : timeline.events) {
        if (event.alert != ofAlerts) {
            continue;
        }
        if (line.empty() || event.time - line.back().x > closest) {
            line.insert(line.end(),
                        {{event.time, outOfSight}, {event.time, 0}, {event.time, outOfSight}});
        }
        PlotPoint& top = line.end()[-2];
        top.y = std::fmax(top.y, event.amount);
    }
    return line;
}

ChartSpec cardPlot(const CardTimeline& timeline) {
    const double first = timeline.events.front().time;
    const double last = timeline.events.back().time;
    const double margin = std::max((last - first) / 25, timeline.timesAreDates ? 3600.0 : 0.5);
    ChartSpec spec{.title = "Recent rows of " + qs(timeline.card),
                   .x = {"", first - margin, last + margin,
                         timeline.timesAreDates ? Axis::Format::Date : Axis::Format::Number},
                   .y = {.title = "Amount"},
                   .legend = {{"No alert", negativeColour},
                              {"Alert", positiveColour},
                              {"Known positive", {}, Qt::SolidLine, LegendEntry::Key::Diamond}}};
    for (const CardTimeline::Event& event : timeline.events) {
        const double amount = std::fmax(event.amount, 0);
        spec.y.max = std::max(spec.y.max, 1.08 * amount);
        if (event.positive) {
            spec.diamonds.push_back({{event.time, amount}, {}});
        }
    }
    spec.lines = {{stems(timeline, false), negativeColour},
                  {stems(timeline, true), positiveColour, 4}};
    return spec;
}

} // namespace

TimelineView::TimelineView()
    : chart_(new ChartView("cardTimeline")), shared_(named(makeLabel(), "sharedCards", {})),
      rows_(named(new GridTable, "caseRows", "The card's rows")) {
    setLayout(down({{chart_, 1}, {rows_, 1}, shared_}));
    rows_->hide();
}

void TimelineView::clear() {
    chart_->setHint({});
    shared_->hide();
    rows_->setGrid({});
}

void TimelineView::setTimeline(const CardTimeline& timeline) {
    constexpr std::size_t mostLines = 4;
    timeline.events.empty() ? chart_->setHint("These rows have no time.")
                            : chart_->setChart(cardPlot(timeline));
    rows_->setVisible(!timeline.rows.empty());
    rows_->setGrid(timeline.rows);
    rows_->scrollToBottom();
    QStringList lines;
    for (const std::string& line :
         std::span(timeline.shared).first(std::min(mostLines, timeline.shared.size()))) {
        lines.push_back("Others on " + qs(line));
    }
    showText(shared_, lines.join('\n'));
}

} // namespace fraudlens

#include "ui/pages/parts/timeline_view.h"

#include "ui/charts/chart_view.h"
#include "ui/common/colours.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"

#include <QLabel>

#include <cmath>

namespace fraudlens {
namespace {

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
        spec.strokes.push_back({{event.time, 0},
                                {event.time, amount},
                                event.alert ? positiveColour : negativeColour,
                                event.alert ? 4.0 : 2.0});
        if (event.positive) {
            spec.diamonds.push_back({{event.time, amount}, {}});
        }
    }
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
    QStringList lines;
    for (const std::string& line :
         std::span(timeline.shared).first(std::min(mostLines, timeline.shared.size()))) {
        lines.push_back("Others on " + qs(line));
    }
    showText(shared_, lines.join('\n'));
}

} // namespace fraudlens

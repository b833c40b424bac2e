#include "ui/plots/desk_plots.h"

#include "ui/common/colours.h"
#include "ui/common/text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace fraudlens {
namespace {

using WeekFigure = std::function<std::optional<double>(const DeskWeek&)>;

double placeOf(const Monitoring& monitoring, const DeskWeek& week, double days = 0) {
    const review::Calendar& calendar = monitoring.calendar;
    return (static_cast<double>(week.first) + days) * (calendar.dates ? calendar.dayLength : 1);
}

/// Dotted into the weeks that are provisional, if the figure depends on labels.
void addWeeks(ChartSpec& spec, const Monitoring& monitoring, const WeekFigure& figure,
              const QColor& colour, bool needsLabels = true) {
    std::optional<PlotPoint> last;
    Qt::PenStyle style = Qt::NoPen;
    for (const DeskWeek& week : monitoring.weeks) {
        const std::optional<double> value = figure(week);
        if (!value) {
            continue;
        }
        const PlotPoint point{placeOf(monitoring, week), *value};
        const Qt::PenStyle own = needsLabels && week.provisional ? Qt::DotLine : Qt::SolidLine;
        if (std::exchange(style, own) != own) {
            spec.lines.push_back({{last.value_or(point)}, colour, 2, own});
        }
        spec.lines.back().points.push_back(point);
        if (own == Qt::SolidLine || monitoring.weeks.size() == 1) {
            spec.diamonds.push_back({point, colour});
        }
        spec.y.max =
            std::max(spec.y.max, spec.y.format == Axis::Format::Percent ? 1 : 1.1 * *value);
        last = point;
    }
}

void addPromise(ChartSpec& spec, const Monitoring& monitoring,
                std::optional<Range> Estimate::* figure) {
    std::vector<PlotPoint> low;
    std::vector<PlotPoint> high;
    for (const DeskWeek& week : monitoring.weeks) {
        const std::optional<Range> range = week.promised ? *week.promised.*figure : std::nullopt;
        if (!range) {
            continue;
        }
        for (const double days : {-3.5, 3.5}) {
            low.push_back({placeOf(monitoring, week, days), range->low});
            high.push_back({placeOf(monitoring, week, days), range->high});
        }
    }
    if (!low.empty()) {
        low.insert(low.end(), high.rbegin(), high.rend());
        spec.bands.push_back(
            {std::move(low), negativeColour, "The band is the promised 95% range for one week."});
        QColor pale = negativeColour;
        pale.setAlphaF(0.3F);
        spec.legend.push_back({"Promised", pale, Qt::SolidLine, LegendEntry::Key::Block});
    }
}

} // namespace

ChartSpec deskPlot(const Monitoring& monitoring, DeskFigure figure) {
    ChartSpec spec{.x = {"", placeOf(monitoring, monitoring.weeks.front(), -3.5),
                         placeOf(monitoring, monitoring.weeks.back(), 3.5),
                         monitoring.calendar.dates ? Axis::Format::Date : Axis::Format::Number},
                   .y = {.format = Axis::Format::Percent}};
    if (figure == DeskFigure::Alerts) {
        spec.title = "Alerts by week";
        spec.y.format = Axis::Format::Whole;
        addWeeks(
            spec, monitoring,
            [](const DeskWeek& week) { return static_cast<double>(week.alerts - week.blocked); },
            positiveColour, false);
        spec.legend.push_back({"Alerts", positiveColour});
        const bool hasBudget = monitoring.model->dailyBudget.has_value();
        const std::size_t diamonds = spec.diamonds.size();
        addWeeks(
            spec, monitoring,
            [&](const DeskWeek& week) {
                return hasBudget || !week.promised
                           ? week.budget
                           : week.promised->counts.alertRate() * static_cast<double>(week.rows);
            },
            neutralColour, false);
        spec.diamonds.resize(diamonds);
        spec.legend.push_back({hasBudget ? "Budget" : "Expected", neutralColour});
        return spec;
    }
    if (figure == DeskFigure::Precision) {
        spec.title = "Precision by week";
        addPromise(spec, monitoring, &Estimate::precision);
        addWeeks(
            spec, monitoring, [](const DeskWeek& week) { return week.counts.precision(); },
            positiveColour);
    } else if (figure == DeskFigure::Recall) {
        spec.title = "Recall by week";
        addPromise(spec, monitoring, &Estimate::recall);
        addWeeks(
            spec, monitoring,
            [](const DeskWeek& week) {
                return week.counts.positives() > 0 ? std::optional(week.counts.recall())
                                                   : std::nullopt;
            },
            positiveColour);
    } else {
        spec.title = "Money by week: " + qs(monitoring.model->plan.amount);
        spec.y.format = Axis::Format::Number;
        addWeeks(
            spec, monitoring, [](const DeskWeek& week) { return week.counts.amountCaught; },
            negativeColour);
        addWeeks(
            spec, monitoring, [](const DeskWeek& week) { return week.amountMissed; },
            positiveColour);
        spec.legend = {{"Caught", negativeColour}, {"Missed", positiveColour}};
    }
    if (std::ranges::any_of(monitoring.weeks, &DeskWeek::provisional)) {
        spec.legend.push_back({"Provisional", positiveColour, Qt::DotLine});
    }
    return spec;
}

std::size_t weekAt(const Monitoring& monitoring, double x) {
    const auto nearest = std::ranges::min_element(monitoring.weeks, {}, [&](const DeskWeek& week) {
        return std::abs(placeOf(monitoring, week) - x);
    });
    return static_cast<std::size_t>(nearest - monitoring.weeks.begin());
}

} // namespace fraudlens

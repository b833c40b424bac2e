#include "ui/plots/data_plots.h"

#include "core/base/format.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fraudlens {
namespace {

double totalOf(std::span<const std::size_t> counts) {
    return std::max(1.0, std::accumulate(counts.begin(), counts.end(), 0.0));
}

/// The bins as a filled staircase, which also raises the y axis to hold them.
void addBins(ChartSpec& spec, std::span<const double> edges, std::span<const std::size_t> counts,
             double total, const QColor& colour) {
    Line line{.colour = colour, .width = 1, .filled = true};
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double height = counts[bin] / total;
        line.points.insert(line.points.end(), {{edges[bin], height}, {edges[bin + 1], height}});
        spec.y.max = std::max(spec.y.max, 1.05 * height);
    }
    spec.lines.push_back(std::move(line));
}

QString classCounts(const Dataset& data, double negatives, double positives) {
    const Wording& words = data.wording;
    return qs(data.hasLabel() ? formatCount(negatives + positives, "row", "rows") + ", " +
                                    formatCount(positives, words.positive, words.positives) + " (" +
                                    formatPercent(positives / (negatives + positives)) + ")"
                              : formatCount(negatives, "row", "rows"));
}

double barLength(const CategoryBar& bar, const Dataset& data) {
    return data.hasLabel() ? bar.positiveRate() : bar.count();
}

Axis barLengthAxis(std::span<const CategoryBar> bars, const Dataset& data, double headroom) {
    Axis axis{.title = data.hasLabel() ? qs("Rate of " + data.wording.positives) : "Rows",
              .max = 1e-4,
              .format = data.hasLabel() ? Axis::Format::Percent : Axis::Format::Number};
    for (const CategoryBar& bar : bars) {
        axis.max = std::max(axis.max, headroom * barLength(bar, data));
    }
    return axis;
}

/// Hours and weekdays stand side by side in their own order.
ChartSpec clockPlot(std::span<const CategoryBar> bars, const QString& name, const Dataset& data) {
    ChartSpec spec{.title = name,
                   .caption = qs(data.table->name),
                   .x = {.title = name, .min = -0.5, .max = bars.size() - 0.5},
                   .y = barLengthAxis(bars, data, 1.05)};
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        spec.x.names.push_back({static_cast<double>(bar), qs(bars[bar].label).left(3).remove(':')});
        spec.bars.push_back(
            {barLength(bars[bar], data), data.hasLabel() ? positiveColour : negativeColour});
    }
    return spec;
}

} // namespace

Axis namedRows(const QStringList& names) {
    Axis axis{.min = 0.5 - names.size(), .max = 0.5};
    for (const QString& name : names) {
        axis.names.push_back({-static_cast<double>(axis.names.size()), name.simplified()});
    }
    return axis;
}

Block rowBar(std::size_t index, double from, double to, const QColor& colour) {
    const double y = -static_cast<double>(index);
    return {{from, y - 0.36}, {to, y + 0.36}, colour};
}

ChartSpec histogramPlot(const Histogram& histogram, const QString& name, const Dataset& data) {
    ChartSpec spec{.title = name,
                   .caption = qs(data.table->name) +
                              (data.hasLabel() ? ". Each class is scaled to its own total." : ""),
                   .x = {.title = histogram.scale.isLog() ? name + " (log scale)" : name,
                         .format = histogram.whole ? Axis::Format::Whole : Axis::Format::Number,
                         .scale = histogram.scale},
                   .y = {.title = data.hasLabel() ? "Share of its class" : "Share of the rows",
                         .max = 1e-6,
                         .format = Axis::Format::Percent}};
    if (histogram.edges.empty()) {
        spec.notes.push_back({{0, 0}, "No values"});
        return spec;
    }
    std::vector<double> edges;
    edges.reserve(histogram.edges.size());
    for (const double edge : histogram.edges) {
        edges.push_back(histogram.scale.position(edge));
    }
    spec.x.min = edges.front();
    spec.x.max = edges.back();
    addBins(spec, edges, histogram.negatives, totalOf(histogram.negatives), negativeColour);
    if (data.hasLabel()) {
        addBins(spec, edges, histogram.positives, totalOf(histogram.positives), positiveColour);
        spec.legend = {
            {capitalised(data.wording.negatives), negativeColour, {}, LegendEntry::Key::Block},
            {capitalised(data.wording.positives), positiveColour, {}, LegendEntry::Key::Block}};
    }
    return spec;
}

QString histogramHover(const Histogram& histogram, const Dataset& data, double x) {
    const std::optional<std::size_t> bin = histogram.binOf(histogram.scale.value(x));
    if (!bin) {
        return {};
    }
    return qs(formatNumber(histogram.edges[*bin]) + " to " +
              formatNumber(histogram.edges[*bin + 1])) +
           "\n" + classCounts(data, histogram.negatives[*bin], histogram.positives[*bin]);
}

ChartSpec categoryPlot(std::span<const CategoryBar> bars, const QString& name, const Dataset& data,
                       std::size_t most) {

    bars = bars.first(std::min(bars.size(), most));
    ChartSpec spec{.title = name,
                   .caption = qs(data.table->name),
                   .x = barLengthAxis(bars, data, most > 6 ? 1.3 : 3)};
    QStringList names;
    for (const CategoryBar& bar : bars) {
        spec.bars.push_back({barLength(bar, data),
                             data.hasLabel() ? positiveColour : negativeColour,
                             data.hasLabel() && bar.isThin()});
        const QString rows = qs(formatCount(bar.count()));
        const QString rate = qs(formatPercent(bar.positiveRate()));
        spec.notes.push_back({{spec.bars.back().length, -static_cast<double>(names.size())},
                              data.hasLabel() ? rate + " of " + rows : rows});
        names.push_back(qs(bar.label));
    }
    spec.x.format = Axis::Format::Hidden;
    spec.y = namedRows(names);
    return spec;
}

ChartSpec featurePlot(const OpenData& open, std::size_t feature, std::size_t mostBars) {
    const Feature& source = open.data->features[feature];
    const Facet& summary = open.overview.facets[feature];
    const QString name = qs(source.spec.shownName());
    if (summary.bars.empty()) {
        return histogramPlot(summary.histogram, name, *open.data);
    }
    if (!source.isCategory()) {
        return clockPlot(summary.bars, name, *open.data);
    }
    return categoryPlot(leadingBars(summary.bars, mostBars), name, *open.data, mostBars);
}

QString featureHover(const OpenData& open, std::size_t feature, PlotPoint point) {
    const Facet& summary = open.overview.facets[feature];
    if (summary.bars.empty()) {
        return histogramHover(summary.histogram, *open.data, point.x);
    }
    const long place = std::lround(open.data->features[feature].isCategory() ? -point.y : point.x);
    const CategoryBar& bar = summary.bars[std::clamp<long>(place, 0, std::ssize(summary.bars) - 1)];
    return qs(bar.label) + "\n" + classCounts(*open.data, bar.negatives, bar.positives);
}

ChartSpec balancePlot(const OpenData& open) {
    const Overview& overview = open.overview;
    const Wording& words = open.data->wording;

    ChartSpec spec{.title = "Class balance",
                   .caption = qs(open.table().name),
                   .x = {.max = 1.0 * overview.rows, .format = Axis::Format::Hidden}};
    QStringList names;
    for (const auto& [name, count, colour] :
         {std::tuple(words.negatives, overview.negatives, negativeColour),
          {words.positives, overview.positives, positiveColour},
          {"no label", overview.unlabelled, neutralColour}}) {
        if (count > 0) {
            const bool labelled = names.size() < 2;
            const double share = static_cast<double>(count) / open.data->rows.size();
            // A sliver stays visible, however rare the class.
            const double length = std::max<double>(count, overview.rows / 250.0);
            spec.bars.push_back({length, colour});
            spec.notes.push_back(
                {{length, -static_cast<double>(names.size())},
                 qs(formatCount(count) + (labelled ? " (" + formatPercent(share) + ")" : ""))});
            names.push_back(capitalised(name));
        }
    }
    spec.y = namedRows(names);
    return spec;
}

double timePosition(const Dataset& data, double time) {
    return data.timesAreDates ? time : time / data.dayLength.value_or(1);
}

Axis timeAxis(const Dataset& data, double from, double to) {
    return {.title = data.timesAreDates ? ""
                     : data.dayLength   ? "Days"
                                        : "Time",
            .min = timePosition(data, from),
            .max = timePosition(data, to),
            .format = data.timesAreDates ? Axis::Format::Date : Axis::Format::Number};
}

ChartSpec overTimePlot(const OpenData& open) {
    const Dataset& data = *open.data;
    const Histogram& bins = *open.overview.overTime;
    const std::string& step = open.overview.timeStep;
    const QString what = data.hasLabel() ? capitalised(data.wording.positives) : "Rows";
    ChartSpec spec{.title = what + qs(step.empty() ? " over time" : " over time, per " + step),
                   .caption = qs(data.table->name),
                   .x = timeAxis(data, bins.edges.front(), bins.edges.back()),
                   .y = {.max = 3, .format = Axis::Format::Whole}};
    std::vector<double> edges;
    edges.reserve(bins.edges.size());
    for (const double edge : bins.edges) {
        edges.push_back(timePosition(data, edge));
    }
    addBins(spec, edges, data.hasLabel() ? bins.positives : bins.negatives, 1,
            data.hasLabel() ? positiveColour : negativeColour);
    return spec;
}

} // namespace fraudlens

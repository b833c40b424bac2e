#include "ui/plots/data_plots.h"

#include "core/base/format.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"

#include <QStringList>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

namespace fraudlens {
namespace {

constexpr auto faintCaption = " The faint bars show the whole file.";

double totalOf(std::span<const std::size_t> counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

/// A histogram's axis, and where its bins lie on it.
struct BinsAxis {
    Axis axis;
    std::vector<double> edges;
    Interval missing; ///< Empty unless there are such rows.
};

BinsAxis axisOfBins(const Histogram& histogram, const QString& name) {
    BinsAxis laid{{.title = histogram.scale.isLog() ? name + " (log scale)" : name,
                   .format = histogram.whole ? Axis::Format::Whole : Axis::Format::Number,
                   .scale = histogram.scale}};
    laid.edges.resize(histogram.edges.size());
    std::ranges::transform(histogram.edges, laid.edges.begin(),
                           [&](double edge) { return histogram.scale.position(edge); });
    laid.axis.min = laid.edges.front();
    laid.axis.max = laid.edges.back();
    if (const double unit = laid.axis.max / 20 - laid.axis.min / 20;
        histogram.missing > 0 && std::isfinite(laid.axis.min - 3 * unit)) {
        laid.missing = {laid.axis.min - 2.5 * unit, laid.axis.min - 1.5 * unit};
        laid.axis.aside = AxisAside{{laid.axis.min - 2 * unit, "missing"}, laid.axis.min};
        laid.axis.min -= 3 * unit;
    }
    return laid;
}

/// The bins as a filled staircase, which also raises the y axis to hold them.
void addBins(ChartSpec& spec, const BinsAxis& laid, std::span<const std::size_t> counts,
             std::size_t missing, double total, Line line) {
    line.width = 1;
    line.filled = true;
    if (laid.axis.aside) {
        line.points = {{laid.missing.low, 0},
                       {laid.missing.low, missing / total},
                       {laid.missing.high, missing / total},
                       {laid.missing.high, 0},
                       {laid.edges.front(), 0}};
        spec.y.max = std::max(spec.y.max, 1.05 * missing / total);
    }
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double height = counts[bin] / total;
        line.points.insert(line.points.end(),
                           {{laid.edges[bin], height}, {laid.edges[bin + 1], height}});
        spec.y.max = std::max(spec.y.max, 1.05 * height);
    }
    spec.lines.push_back(std::move(line));
}

void addClasses(ChartSpec& spec, const BinsAxis& laid, const Histogram& histogram, bool faint) {
    for (const auto& [counts, missing, colour] :
         {std::tuple(&histogram.negatives, histogram.missing - histogram.missingPositives,
                     negativeColour),
          {&histogram.positives, histogram.missingPositives, positiveColour}}) {
        if (const double total = totalOf(*counts) + missing; total > 0) {
            addBins(spec, laid, *counts, missing, total, {.colour = colour, .faint = faint});
        } else {
            spec.lines.push_back({.colour = colour, .width = 1, .faint = faint, .filled = true});
        }
    }
}

/// Lays out the x axis, and draws the faint layer and the one before it. False without values.
bool addLayers(ChartSpec& spec, const Histogram& histogram, const Histogram* behind,
               void (*addLayer)(ChartSpec&, const BinsAxis&, const Histogram&, bool)) {
    if (histogram.edges.empty()) {
        spec.notes.push_back({{0, 0}, "No values"});
        return false;
    }
    const BinsAxis laid = axisOfBins(behind != nullptr ? *behind : histogram, spec.x.title);
    spec.x = laid.axis;
    if (behind != nullptr) {
        addLayer(spec, laid, *behind, true);
        spec.caption += faintCaption;
    }
    addLayer(spec, laid, histogram, false);
    return true;
}

Axis rateAxis(const Dataset& data) {
    return {.title = qs("Rate of " + data.wording.positives),
            .max = 1e-4,
            .format = Axis::Format::Percent};
}

void addRates(ChartSpec& spec, const BinsAxis& laid, const Histogram& histogram, bool faint) {
    const auto addRun = [&](std::span<const std::pair<Interval, CategoryBar>> steps) {
        Line line{.colour = positiveColour, .faint = faint};
        std::vector<PlotPoint> upper;
        std::vector<PlotPoint> lower;
        for (const auto& [span, bar] : steps) {
            const Interval range = bar.rateRange();
            for (const double x : {span.low, span.high}) {
                line.points.push_back({x, bar.positiveRate()});
                upper.push_back({x, range.high});
                lower.push_back({x, range.low});
            }
            spec.y.max = std::max(spec.y.max,
                                  std::min(1.0, 1.05 * (faint ? bar.positiveRate() : range.high)));
        }
        upper.insert(upper.end(), lower.rbegin(), lower.rend());
        if (!faint && !steps.empty()) {
            spec.bands.push_back({std::move(upper), positiveColour});
        }
        spec.lines.push_back(std::move(line));
    };
    std::vector<std::pair<Interval, CategoryBar>> steps;
    for (const RateBand& band : rateBands(histogram, mostRateBands)) {
        const double from = steps.empty() ? laid.edges[band.firstBin] : steps.back().first.high;
        steps.emplace_back(Interval{from, laid.edges[band.endBin]}, band);
    }
    addRun(steps);
    if (laid.axis.aside && histogram.missing > 0) {
        addRun(std::array{std::pair(
            laid.missing, CategoryBar{.negatives = histogram.missing - histogram.missingPositives,
                                      .positives = histogram.missingPositives})});
    }
}

std::vector<double> barLengths(std::span<const CategoryBar> bars, bool rates) {
    const double rows = std::transform_reduce(bars.begin(), bars.end(), 0.0, std::plus(),
                                              std::mem_fn(&CategoryBar::count));
    std::vector<double> lengths(bars.size());
    std::ranges::transform(bars, lengths.begin(), [&](const CategoryBar& bar) {
        return rates ? bar.positiveRate() : bar.count() / std::max(rows, 1.0);
    });
    return lengths;
}

/// Lengths as one pale outline, a little thicker than the bars that it lies behind.
Band paleBars(std::span<const double> lengths, bool upright) {
    Band band{.colour = neutralColour};
    for (const bool tips : {true, false}) {
        const auto start = std::ssize(band.outline);
        for (std::size_t place = 0; place < lengths.size(); ++place) {
            const double length = tips ? lengths[place] : 0;
            for (const auto& [side, reach] :
                 {std::pair(-0.46, 0.0), {-0.46, length}, {0.46, length}, {0.46, 0.0}}) {
                const double along = static_cast<double>(place) + side;
                band.outline.push_back(upright ? PlotPoint{along, reach}
                                               : PlotPoint{reach, -along});
            }
        }
        if (!tips) {
            std::reverse(band.outline.begin() + start, band.outline.end());
        }
    }
    return band;
}

/// A rate among a handful of rows must not dwarf the others.
double longestSolid(std::span<const CategoryBar> bars, const BarsLook& look) {
    const bool allThin = std::ranges::all_of(bars, &CategoryBar::isThin);
    const std::vector<double> lengths = barLengths(bars, look.rates);
    double longest = 1e-4;
    for (std::size_t place = 0; place < bars.size(); ++place) {
        if (!look.rates || allThin || !bars[place].isThin()) {
            const bool ranged = look.ranges && bars[place].count() > 0;
            longest = std::max(longest, ranged ? bars[place].rateRange().high : lengths[place]);
        }
    }
    return longest;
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

ChartSpec histogramPlot(const Histogram& histogram, const QString& name, const Dataset& data,
                        const Histogram* behind) {
    ChartSpec spec{.title = name,
                   .caption = qs(data.table->name) +
                              (data.hasLabel() ? ". Each class is scaled to its own total." : "."),
                   .x = {.title = name},
                   .y = {.title = data.hasLabel() ? "Share of its class" : "Share of the rows",
                         .max = 1e-6,
                         .format = Axis::Format::Percent}};
    if (addLayers(spec, histogram, behind, addClasses) && data.hasLabel()) {
        spec.legend = {
            {capitalised(data.wording.negatives), negativeColour, {}, LegendEntry::Key::Block},
            {capitalised(data.wording.positives), positiveColour, {}, LegendEntry::Key::Block}};
    }
    return spec;
}

ChartSpec ratePlot(const Histogram& histogram, const QString& name, const Dataset& data,
                   const Histogram* behind) {
    ChartSpec spec{.title = qs("Rate of " + data.wording.positives + " by ") + name,
                   .caption = qs(data.table->name) +
                              ". Bins are joined until they hold enough rows for a rate.",
                   .x = {.title = name},
                   .y = rateAxis(data)};
    if (!addLayers(spec, histogram, behind, addRates)) {
        return spec;
    }
    const double usual = static_cast<double>(data.positives) / data.rows.size();
    spec.lines.push_back({{{spec.x.min, usual}, {spec.x.max, usual}}, {}, 1, Qt::DashLine});
    spec.y.max = std::max(spec.y.max, usual);
    spec.legend = {{"Rate, with its 95% range", positiveColour},
                   {qs("All rows: " + formatPercent(usual)), {}, Qt::DashLine}};
    return spec;
}

ChartSpec barsPlot(std::span<const CategoryBar> bars, const QString& name, const Dataset& data,
                   const BarsLook& look) {
    ChartSpec spec{.title =
                       look.rates ? qs("Rate of " + data.wording.positives + " by ") + name : name,
                   .caption = qs(data.table->name) + "."};
    Axis measure = look.rates ? rateAxis(data)
                              : Axis{.title = "Share of the rows", .format = Axis::Format::Percent};
    const double longest =
        std::max(longestSolid(bars, look), longestSolid(look.behind, {.rates = look.rates}));
    const auto pointAt = [&](std::size_t place, double length) {
        const auto along = static_cast<double>(place);
        return look.upright ? PlotPoint{along, std::min(length, longest)}
                            : PlotPoint{std::min(length, longest), -along};
    };
    const bool allThin = std::ranges::all_of(bars, &CategoryBar::isThin);
    const bool onlyPositives =
        std::ranges::all_of(bars, [](const CategoryBar& bar) { return bar.negatives == 0; });
    const std::vector<double> lengths = barLengths(bars, look.rates);
    QStringList names;
    for (std::size_t place = 0; place < bars.size(); ++place) {
        const CategoryBar& bar = bars[place];
        const bool doubtful = look.rates && bar.isThin();
        const double length = doubtful && !allThin ? 0 : lengths[place];
        spec.bars.push_back(
            {length, look.rates || onlyPositives ? positiveColour : negativeColour, doubtful});
        PlotPoint end = pointAt(place, length);
        if (look.ranges && bar.count() > 0 && (!doubtful || allThin)) {
            end = pointAt(place, bar.rateRange().high);
            spec.strokes.push_back({pointAt(place, bar.rateRange().low), end});
        }
        const QString rows = qs(formatCount(bar.count()));
        if (!look.upright) {
            spec.notes.push_back(
                {end, bar.count() == 0 ? rows
                      : !look.rates
                          ? rows + qs(look.narrow ? "" : " (" + formatPercent(lengths[place]) + ")")
                          : qs(doubtful ? formatCount(bar.positives)
                                        : formatPercent(bar.positiveRate())) +
                                " of " + rows});
        }
        names.push_back(qs(bar.label));
    }
    if (look.rates && !allThin && std::ranges::any_of(bars, &CategoryBar::isThin)) {
        spec.caption += " A value with under 30 rows has no bar.";
    }
    if (look.ranges) {
        spec.caption += " Lines span the 95% range.";
    }
    if (!look.behind.empty()) {
        std::vector<double> whole = barLengths(look.behind, look.rates);
        for (std::size_t place = 0; place < whole.size(); ++place) {
            whole[place] = look.rates && look.behind[place].isThin() ? 0 : whole[place];
        }
        spec.bands.push_back(paleBars(whole, look.upright));
        spec.caption += faintCaption;
    }
    if (!look.upright) {
        spec.x = measure;
        spec.x.max = (look.narrow ? 3 : 1.45) * longest;
        spec.x.format = Axis::Format::Hidden;
        spec.y = namedRows(names);
        return spec;
    }
    spec.x = {.title = name, .min = -0.5, .max = bars.size() - 0.5};
    for (const CategoryBar& bar : bars) {
        spec.x.names.push_back(
            {static_cast<double>(spec.x.names.size()),
             bar.kind == CategoryBar::Kind::Missing ? "none" : qs(bar.label).left(3)});
    }
    spec.y = measure;
    spec.y.max = 1.05 * longest;
    return spec;
}

std::vector<std::uint8_t> classesShown(const RowTotals& whole) {
    std::vector<std::uint8_t> labels{0, 1};
    if (whole.labelled < whole.rows) {
        labels.push_back(noLabel);
    }
    return labels;
}

ChartSpec balancePlot(const OpenData& open, const RowTotals& totals) {
    const RowTotals& whole = open.overview.whole.totals;
    const Wording& words = open.data->wording;
    const std::array<std::string, 3> classNames{words.negatives, words.positives, "no label"};
    const std::array colours{negativeColour, positiveColour, neutralColour};
    const auto countOf = [](const RowTotals& of, std::uint8_t label) {
        return static_cast<double>(
            std::array{of.negatives(), of.positives, of.rows - of.labelled}[label]);
    };
    ChartSpec spec{.title = "Class balance",
                   .caption = qs(open.table().name) + ".",
                   .x = {.format = Axis::Format::Hidden}};
    QStringList names;
    std::vector<double> behind;
    for (const std::uint8_t label : classesShown(whole)) {
        const double count = countOf(totals, label);
        // A sliver stays visible, however rare the class.
        const double length = count == 0 ? 0 : std::max(count / totals.rows, 0.004);
        const std::string share = label != noLabel && count > 0
                                      ? " (" + formatPercent(count / totals.labelled) + ")"
                                      : "";
        spec.bars.push_back({length, colours[label]});
        spec.notes.push_back(
            {{length, -static_cast<double>(names.size())}, qs(formatCount(count) + share)});
        names.push_back(capitalised(classNames[label]));
        behind.push_back(countOf(whole, label) / whole.rows);
    }
    if (totals.rows < whole.rows) {
        spec.bands.push_back(paleBars(behind, false));
        spec.caption += faintCaption;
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

ChartSpec overTimePlot(const OpenData& open, const Histogram& histogram, const Histogram* behind) {
    const Dataset& data = *open.data;
    const std::string& step = open.overview.timeStep;
    // Some rows hold no positive, and still have their times.
    const bool ofPositives = totalOf(histogram.positives) > 0;
    const QString what = ofPositives ? capitalised(data.wording.positives) : "Rows";
    ChartSpec spec{.title = what + qs(step.empty() ? " over time" : " per " + step),
                   .caption = qs(data.table->name) +
                              (behind != nullptr ? "." + QString(faintCaption) : ""),
                   .x = timeAxis(data, histogram.edges.front(), histogram.edges.back()),
                   .y = {.max = 3, .format = Axis::Format::Whole}};
    BinsAxis laid{.edges = histogram.edges};
    for (double& edge : laid.edges) {
        edge = timePosition(data, edge);
    }
    for (const Histogram* bins : {behind, &histogram}) {
        if (bins != nullptr) {
            addBins(
                spec, laid, ofPositives ? bins->positives : bins->negatives, 0, 1,
                {.colour = ofPositives ? positiveColour : negativeColour, .faint = bins == behind});
        }
    }
    return spec;
}

} // namespace fraudlens

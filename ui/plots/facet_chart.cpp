#include "ui/plots/facet_chart.h"

#include "core/base/format.h"
#include "core/explore/conditions.h"
#include "core/present/explore_words.h"
#include "core/table/words.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"

#include <algorithm>
#include <cmath>

namespace fraudlens {

namespace {

/// Without a y axis, the selection and the whole file each fill the height, and so the file stays
/// still behind a drag.
void showShapesOnly(ChartSpec& spec) {
    std::array<double, 2> highest{1e-9, 1e-9};
    for (const Line& line : spec.lines) {
        for (const PlotPoint& point : line.points) {
            highest[line.faint ? 1 : 0] = std::max(highest[line.faint ? 1 : 0], point.y);
        }
    }
    for (Line& line : spec.lines) {
        for (PlotPoint& point : line.points) {
            point.y /= highest[line.faint ? 1 : 0];
        }
    }
    // The file's layers stand ready, so that a first selection only fills them.
    if (spec.lines.size() == 2) {
        spec.lines.insert(spec.lines.begin(),
                          {{.colour = negativeColour, .width = 1, .faint = true, .filled = true},
                           {.colour = positiveColour, .width = 1, .faint = true, .filled = true}});
    }
    spec.y = {.max = 1.05, .format = Axis::Format::Hidden};
}

} // namespace

QString selectionCaption(const Selection& selection) {
    return selection.conditions.empty()
               ? ""
               : qs(" Selected: " + shortened(selection.text(), 200) + ".");
}

FacetChart::FacetChart(std::shared_ptr<const OpenData> open, const Selected& selected,
                       std::size_t facet, Shows shows, const Rebinned* rebinned)
    : open_(std::move(open)), facet_(facet), shows_(shows) {
    if (selected.contexts.contains(facet)) {
        const BinCounts::PerBin& rows = selected.figures.tally.counts[facet].rows;
        for (std::size_t bin = 0; bin < rows.size(); ++bin) {
            if (rows[bin] > 0) {
                chosen_.push_back(static_cast<Bin>(bin));
            }
        }
    }
    if (this->facet().hasBars()) {
        drawBars(selected);
    } else {
        drawBins(selected, rebinned);
    }
    spec_.caption +=
        selectionCaption(selected.selection.with(*open_->data, this->facet().term, {}));
}

void FacetChart::drawBins(const Selected& selected, const Rebinned* rebinned) {
    const Facet& own = facet();
    const BinCounts& counts = selected.shownCounts(facet_);
    histogram_ = rebinned != nullptr ? rebinned->shown : own.histogramOf(counts);
    const Histogram* behind = counts == open_->overview.whole.tally.counts[facet_] ? nullptr
                              : rebinned != nullptr ? &rebinned->whole
                                                    : &own.histogram;
    const Dataset& data = *open_->data;
    const bool overTime = own.shape == Facet::Shape::Timeline;
    spec_ = overTime                 ? overTimePlot(*open_, histogram_, behind)
            : shows_ == Shows::Rates ? ratePlot(histogram_, qs(own.name), data, behind)
                                     : histogramPlot(histogram_, qs(own.name), data, behind);
    if (shows_ == Shows::Tile) {
        showShapesOnly(spec_);
    }
    const auto positionOf = [&](std::size_t edge) {
        const double value = own.histogram.edges[edge];
        return overTime ? timePosition(data, value) : histogram_.scale.position(value);
    };
    if (const auto end = std::ranges::lower_bound(chosen_, missingBin); end != chosen_.begin()) {
        shade(positionOf(chosen_.front()), positionOf(end[-1] + 1U));
    }
    if (spec_.x.aside && std::ranges::count(chosen_, missingBin) > 0) {
        shade(spec_.x.min, 2 * spec_.x.aside->tick.position - spec_.x.min);
    }
}

void FacetChart::drawBars(const Selected& selected) {
    constexpr std::size_t barsOfTile = 6;
    const Facet& own = facet();
    const bool upright = own.shape == Facet::Shape::Clock;
    const std::vector<CategoryBar> whole =
        shows_ == Shows::Tile && !upright ? leadingBars(own.bars, barsOfTile) : own.bars;
    const BinCounts& counts = selected.shownCounts(facet_);
    bars_ = recounted(whole, counts);
    // Among the rows of one class every rate is the same.
    const bool bothClasses =
        counts.positives != BinCounts::PerBin() && counts.positives != counts.rows;
    spec_ = barsPlot(bars_, qs(own.name), *open_->data,
                     {.rates = shows_ == Shows::Rates || (shows_ == Shows::Tile && bothClasses),
                      .upright = upright,
                      .ranges = shows_ == Shows::Rates,
                      .narrow = shows_ == Shows::Tile,
                      .behind = counts == open_->overview.whole.tally.counts[facet_]
                                    ? std::span<const CategoryBar>()
                                    : whole});
    for (std::size_t place = 0; place < bars_.size() && !chosen_.empty(); ++place) {
        spec_.bars[place].faint =
            std::ranges::find_first_of(bars_[place].bins, chosen_) == bars_[place].bins.end();
    }
}

void FacetChart::shade(double from, double to) {
    spec_.bands.insert(
        spec_.bands.begin(),
        {{{from, spec_.y.max}, {to, spec_.y.max}, {to, 0}, {from, 0}}, neutralColour});
}

bool FacetChart::isOnMissing(double x) const {
    return spec_.x.aside && x < (spec_.x.aside->tick.position + spec_.x.aside->end) / 2;
}

std::size_t FacetChart::barAt(PlotPoint point) const {
    return std::clamp<long>(std::lround(takesRanges() ? point.x : -point.y), 0,
                            std::ssize(bars_) - 1);
}

double FacetChart::valueAt(double x) const {
    return facet().shape == Facet::Shape::Timeline ? x / timePosition(*open_->data, 1)
                                                   : histogram_.scale.value(x);
}

QString FacetChart::hover(PlotPoint point) const {
    const Dataset& data = *open_->data;
    const auto say = [&](const std::string& what, std::size_t negatives, std::size_t positives) {
        return qs(what + "\n" + countsText(data, negatives + positives, positives));
    };
    if (!bars_.empty()) {
        const CategoryBar& bar = bars_[barAt(point)];
        return say(bar.label, bar.negatives, bar.positives);
    }
    if (isOnMissing(point.x)) {
        return say("missing", histogram_.missing - histogram_.missingPositives,
                   histogram_.missingPositives);
    }
    const std::optional<std::size_t> bin = histogram_.binOf(valueAt(point.x));
    if (!bin) {
        return {};
    }
    const std::vector<double>& edges = histogram_.edges;
    const auto span = [&](std::size_t first, std::size_t end) {
        return facet().shape == Facet::Shape::Timeline
                   ? "From " + formatTime(data, edges[first])
                   : formatNumber(edges[first]) + " to " + formatNumber(edges[end]);
    };
    if (shows_ != Shows::Rates) {
        return say(span(*bin, *bin + 1), histogram_.negatives[*bin], histogram_.positives[*bin]);
    }
    for (const RateBand& band : rateBands(histogram_, mostRateBands)) {
        if (*bin < band.endBin) {
            return say(span(band.firstBin, band.endBin), band.negatives, band.positives);
        }
    }
    return {};
}

std::optional<std::string> FacetChart::conditionAt(PlotPoint point, bool extending) const {
    if (isOnMissing(point.x)) {
        return chosen_ == std::vector{missingBin} ? "" : oneOfCondition(facet().term, {});
    }
    if (facet().shape == Facet::Shape::Timeline) {
        return conditionAcross(point.x, point.x, 0);
    }
    if (bars_.empty()) {
        return std::nullopt;
    }
    const std::vector<Bin>& clicked = bars_[barAt(point)].bins;
    std::vector<Bin> bins = chosen_;
    const bool wasChosen =
        std::erase_if(bins, [&](Bin bin) { return std::ranges::count(clicked, bin) > 0; }) > 0;
    if (!wasChosen || (!extending && !bins.empty())) {
        if (!extending) {
            bins.clear();
        }
        bins.insert(bins.end(), clicked.begin(), clicked.end());
    }
    return binsCondition(facet(), bins);
}

std::string FacetChart::conditionAcross(double from, double to, double tolerance) const {
    if (!bars_.empty()) {
        std::vector<Bin> bins;
        for (std::size_t place = barAt({from, 0}); place <= barAt({to, 0}); ++place) {
            bins.insert(bins.end(), bars_[place].bins.begin(), bars_[place].bins.end());
        }
        return binsCondition(facet(), bins);
    }
    if (isOnMissing(to)) {
        return oneOfCondition(facet().term, {});
    }
    const bool overTime = facet().shape == Facet::Shape::Timeline;
    return rangeCondition(*open_->data, facet(), histogram_.scale,
                          overTime ? Interval{valueAt(from), valueAt(to)} : Interval{from, to},
                          tolerance);
}

} // namespace fraudlens

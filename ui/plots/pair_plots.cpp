#include "ui/plots/pair_plots.h"

#include "core/base/format.h"
#include "core/present/explore_words.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

QRgb tinted(const QColor& colour, double opacity) {
    return qRgba(colour.red(), colour.green(), colour.blue(),
                 qRound(255 * std::clamp(opacity, 0.0, 1.0)));
}

Axis densityAxisOf(const OpenData& open, const PairAxis& side) {
    const Histogram& cells = side.layout;
    const QString name = qs(open.overview.facets[side.facet].name);
    return {.title = cells.scale.isLog() ? name + " (log scale)" : name,
            .min = cells.scale.position(cells.edges.front()),
            .max = cells.scale.position(cells.edges.back()),
            .format = cells.whole ? Axis::Format::Whole : Axis::Format::Number,
            .scale = cells.scale};
}

void addDensity(ChartSpec& spec, const PairLayout& layout, const PairCounts& counts, bool faint) {
    const std::size_t across = layout.x.size();
    const double fullest = std::log1p(std::max(std::ranges::max(counts.negatives), 2U));
    Cells cells{spec.box(), static_cast<int>(across)};
    cells.colours.reserve(counts.negatives.size());
    for (std::size_t line = layout.y.size(); line-- > 0;) {
        for (const std::uint32_t count :
             std::span(counts.negatives).subspan(line * across, across)) {
            const double strength = count == 0 ? 0 : 0.2 + 0.8 * std::log1p(count) / fullest;
            cells.colours.push_back(faint ? tinted(neutralColour, 0.35 * strength)
                                          : tinted(negativeColour, strength));
        }
    }
    spec.cells.push_back(std::move(cells));
}

ChartSpec densityPlot(const OpenData& open, const PairView& view) {
    const PairLayout& layout = *view.layout;
    const Wording& words = open.data->wording;
    ChartSpec spec{.x = densityAxisOf(open, layout.x), .y = densityAxisOf(open, layout.y)};
    const NumberArray& xs = open.overview.facets[layout.x.facet].source.numbers;
    const NumberArray& ys = open.overview.facets[layout.y.facet].source.numbers;
    for (const PairCounts* counts : {&view.context, &view.selected}) {
        const bool faint = counts == &view.context;
        if (faint && view.isEverything) {
            continue;
        }
        addDensity(spec, layout, *counts, faint);
        Cloud& cloud = spec.clouds.emplace_back(Cloud{.colour = positiveColour, .faint = faint});
        cloud.points.resize(counts->positiveRows.size());
        std::ranges::transform(counts->positiveRows, cloud.points.begin(), [&](Row row) {
            return PlotPoint{spec.x.scale.position(xs[row]), spec.y.scale.position(ys[row])};
        });
    }
    spec.caption = "The stronger the blue, the more rows, on a log scale.";
    if (view.selected.notShown > 0) {
        spec.caption +=
            qs(" Missing or out of view: " + formatCount(view.selected.notShown, "row.", "rows."));
    }
    if (open.data->hasLabel()) {
        spec.legend = {{capitalised(words.negatives) + ", as density",
                        negativeColour,
                        {},
                        LegendEntry::Key::Block},
                       {qs("Each " + words.positive), positiveColour, {}, LegendEntry::Key::Ring}};
    }
    return spec;
}

void addFigure(ChartSpec& spec, std::size_t column, std::size_t line, const QString& figure) {
    const PlotPoint middle{static_cast<double>(column), -static_cast<double>(line)};
    spec.boxedTexts.push_back(
        {{{middle.x - 0.5, middle.y - 0.5}, {middle.x + 0.5, middle.y + 0.5}}, figure, {}, true});
}

CategoryBar cellOf(const PairCounts& counts, std::size_t cell) {
    return {.negatives = counts.negatives[cell], .positives = counts.positives[cell]};
}

ChartSpec gridPlot(const OpenData& open, const PairView& view) {
    const PairLayout& layout = *view.layout;
    const std::size_t across = layout.x.size();
    const bool rates = open.data->hasLabel();
    const auto measure = [&](const CategoryBar& cell) {
        return rates ? cell.positiveRate() : cell.count();
    };
    QStringList lineNames;
    std::ranges::transform(layout.y.names, std::back_inserter(lineNames), qs);
    ChartSpec spec{.caption = rates ? qs("The rate of " + open.data->wording.positives +
                                         " in each cell. A cell of under 30 rows shows its counts. "
                                         "It is grey unless its rate is clearly high.")
                                    : "The rows in each cell.",
                   .x = {.title = qs(open.overview.facets[layout.x.facet].name),
                         .min = -0.5,
                         .max = across - 0.5},
                   .y = namedRows(lineNames)};
    spec.y.title = qs(open.overview.facets[layout.y.facet].name);
    for (const std::string& name : layout.x.names) {
        spec.x.names.push_back({static_cast<double>(spec.x.names.size()), qs(name).simplified()});
    }
    double highest = 1e-9;
    for (std::size_t place = 0; place < view.context.negatives.size(); ++place) {
        const CategoryBar cell = cellOf(view.context, place);
        highest = std::max(highest, rates && cell.isThin() ? cell.rateRange().low : measure(cell));
    }
    Cells cells{spec.box(), static_cast<int>(across)};
    for (std::size_t place = 0; place < view.context.negatives.size(); ++place) {
        const CategoryBar cell = cellOf(view.context, place);
        const bool doubtful = rates && cell.isThin();
        const double strength = cellOf(view.selected, place).count() == 0 ? 0.25 : 1;
        // Of a few rows, only a rate that is surely above the file's gets a colour.
        const double shown = doubtful ? cell.rateRange().low : measure(cell);
        const bool grey = doubtful && shown <= open.overview.whole.totals.rate();
        cells.colours.push_back(
            cell.count() == 0 ? 0
            : grey            ? tinted(neutralColour, 0.16 * strength)
                              : tinted(rates ? positiveColour : negativeColour,
                            strength * (0.05 + 0.75 * std::sqrt(std::min(1.0, shown / highest)))));
        if (cell.count() > 0) {
            addFigure(spec, place % across, place / across,
                      qs(!rates     ? formatCount(cell.count())
                         : doubtful ? formatCount(cell.positives) + "/" + formatCount(cell.count())
                                    : formatNumber(100 * cell.positiveRate(), 2) + "%"));
        }
    }
    spec.cells.push_back(std::move(cells));
    return spec;
}

} // namespace

ChartSpec pairPlot(const OpenData& open, const PairView& view) {
    const std::vector<Facet>& facets = open.overview.facets;
    ChartSpec spec = view.layout->isGrid() ? gridPlot(open, view) : densityPlot(open, view);
    spec.title =
        qs(facets[view.layout->y.facet].name + " against " + facets[view.layout->x.facet].name);
    spec.caption.prepend(qs(open.table().name + ". "));
    return spec;
}

std::optional<std::array<std::size_t, 2>> pairCellAt(const PairLayout& layout, PlotPoint point) {
    if (layout.isGrid()) {
        const auto placeOn = [](const PairAxis& side, double position) -> std::size_t {
            return std::clamp<long>(std::lround(position), 0, std::ssize(side.names) - 1);
        };
        return std::array{placeOn(layout.x, point.x), placeOn(layout.y, -point.y)};
    }
    const auto column = layout.x.layout.binOf(layout.x.layout.scale.value(point.x));
    const auto line = layout.y.layout.binOf(layout.y.layout.scale.value(point.y));
    return column && line ? std::optional(std::array{*column, *line}) : std::nullopt;
}

QString pairHover(const OpenData& open, const PairView& view, PlotPoint point) {
    const PairLayout& layout = *view.layout;
    const auto place = pairCellAt(layout, point);
    if (!place) {
        return {};
    }
    const auto describe = [&](const PairAxis& side, std::size_t cell) {
        const std::vector<double>& edges = side.layout.edges;
        return open.overview.facets[side.facet].name + ": " +
               (layout.isGrid()
                    ? side.names[cell]
                    : formatNumber(edges[cell]) + " to " + formatNumber(edges[cell + 1])) +
               "\n";
    };
    const auto [column, line] = *place;
    const CategoryBar cell =
        cellOf(layout.isGrid() ? view.context : view.selected, line * layout.x.size() + column);
    return qs(describe(layout.x, column) + describe(layout.y, line) +
              countsText(*open.data, cell.count(), cell.positives));
}

ChartSpec correlationPlot(const OpenData& open, const Correlations& correlations) {
    const std::size_t size = std::min(correlations.facets.size(), mostMappedColumns);
    ChartSpec spec{
        .title = "Correlations",
        .caption = qs(open.table().name + ". Pearson's coefficient, from " +
                      (correlations.rows < correlations.amongRows ? "a sample of " : "") +
                      formatCount(correlations.rows, "row.", "rows.")),
        .x = {.min = -0.5, .max = size - 0.5},
        .legend = {{"Rise together", positiveColour, {}, LegendEntry::Key::Block},
                   {"One falls as the other rises", negativeColour, {}, LegendEntry::Key::Block}}};
    // The names stand once, and their numbers name the columns.
    QStringList names;
    Cells cells{.columns = static_cast<int>(size)};
    for (std::size_t line = 0; line < size; ++line) {
        const QString number = QString::number(line + 1);
        names.push_back(qs(open.overview.facets[correlations.facets[line]].name) + "  [" + number +
                        "]");
        spec.x.names.push_back({static_cast<double>(line), number});
        for (std::size_t column = 0; column < size; ++column) {
            const double value = correlations.at(column, line);
            if (std::isnan(value) || column == line) {
                cells.colours.push_back(tinted(neutralColour, 0.2));
                continue;
            }
            cells.colours.push_back(
                tinted(value > 0 ? positiveColour : negativeColour, 0.03 + 0.8 * std::abs(value)));
            if (std::abs(value) >= 0.3) {
                addFigure(spec, column, line,
                          QString::number(value, 'f', size > 12 ? 1 : 2).replace("0.", "."));
            }
        }
    }
    spec.y = namedRows(names);
    cells.box = spec.box();
    spec.cells.push_back(std::move(cells));
    return spec;
}

} // namespace fraudlens

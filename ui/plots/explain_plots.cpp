#include "ui/plots/explain_plots.h"

#include "core/base/format.h"
#include "core/table/words.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

constexpr std::size_t mostReasons = 8;

/// Bars from zero with their figures beside them, on an axis that holds both.
class SignedBars {
public:
    explicit SignedBars(ChartSpec spec) : spec_(std::move(spec)) { spec_.x.max = 1e-9; }

    void add(const QString& name, double value, const QColor& colour, const std::string& figure) {
        spec_.bars.push_back({value, colour});
        spec_.notes.push_back(
            {{std::max(value, 0.0), -static_cast<double>(names_.size())}, qs(figure)});
        spec_.x.min = std::min(spec_.x.min, value);
        spec_.x.max = std::max(spec_.x.max, value);
        names_.push_back(name);
    }

    /// Widens the last bar's reach by a line from `low` to `high`.
    void addSpread(double low, double high) {
        PlotPoint& note = spec_.notes.back().at;
        spec_.strokes.push_back({{low, note.y}, {high, note.y}});
        note.x = std::max(note.x, high);
        spec_.x.min = std::min(spec_.x.min, low);
        spec_.x.max = std::max(spec_.x.max, high);
    }

    ChartSpec finish() {
        spec_.y = namedRows(names_);
        spec_.x.max += 0.35 * (spec_.x.max - spec_.x.min);
        spec_.strokes.push_back({{0, spec_.y.min}, {0, spec_.y.max}, neutralColour});
        return std::move(spec_);
    }

private:
    ChartSpec spec_;
    QStringList names_;
};

ChartSpec neighboursPlot(const RowExplanation& explanation, const Wording& words,
                         bool rowsAreKnown) {
    SignedBars bars({.title = "The nearest training rows",
                     .caption = qs(reasonSentence(explanation, words)),
                     .x = {.title = "Distance, in standard deviations"}});
    const std::span<const Neighbour> all = explanation.neighbours;
    constexpr std::size_t most = 12;
    for (const Neighbour& neighbour : all.first(std::min(all.size(), most))) {
        const std::string place =
            (neighbour.made ? "Made from row " : "Row ") + formatCount(neighbour.row + 1);
        const std::string& label = neighbour.positive ? words.positive : words.negatives;
        bars.add(rowsAreKnown ? qs(place) + ": " + qs(label) : capitalised(label),
                 neighbour.distance, neighbour.positive ? positiveColour : negativeColour,
                 formatNumber(neighbour.distance, 3));
    }
    if (all.size() > most) {
        bars.add(qs(formatCount(all.size() - most) + " more"), all.back().distance, neutralColour,
                 formatNumber(all.back().distance, 3));
    }
    return bars.finish();
}

std::string signedNumber(double value) {
    return (value > 0 ? "+" : "") + formatNumber(value, 2);
}

/// The last branches stand at 0, −1, −2…, and every other midway between its two.
std::vector<double> branchHeights(std::span<const TreeBranch> tree) {
    std::vector<double> heights(tree.size());
    double next = 0;
    for (std::size_t place = 0; place < tree.size(); ++place) {
        if (place + 1 == tree.size() || tree[place + 1].parent != place) {
            heights[place] = next--;
        }
    }
    for (std::size_t place = tree.size() - 1; place > 0; --place) {
        heights[tree[place].parent] += heights[place] / 2;
    }
    return heights;
}

} // namespace

ChartSpec reasonsPlot(const RowExplanation& explanation, const Wording& words, bool rowsAreKnown) {
    if (!explanation.neighbours.empty()) {
        return neighboursPlot(explanation, words, rowsAreKnown);
    }
    const std::string axis =
        explanation.scale == ReasonScale::NoSum
            ? "Weight in the score"
            : std::string(explanation.scale == ReasonScale::Score ? "Score" : "Log-odds") +
                  ": from " + formatNumber(explanation.base, 3) + " to " +
                  formatNumber(explanation.total, 3);
    SignedBars bars({.title = "Why this row got its score",
                     .caption = qs(reasonSentence(explanation, words)),
                     .x = {.title = qs(axis)}});
    double rest = 0;
    std::size_t others = 0;
    const std::vector<bool> leading = leadingReasons(explanation, mostReasons);
    for (std::size_t place = 0; place < leading.size(); ++place) {
        const Reason& reason = explanation.reasons[place];
        if (leading[place]) {
            bars.add(qs(reason.words), reason.contribution,
                     reason.contribution > 0 ? positiveColour : negativeColour,
                     signedNumber(reason.contribution));
        } else {
            rest += reason.contribution;
            ++others;
        }
    }
    if (others == explanation.reasons.size()) {
        bars.add("Every column", 0, neutralColour, "0");
    } else if (others > 0 && explanation.scale != ReasonScale::NoSum) {
        bars.add(qs(formatCount(others, "other", "others")), rest, neutralColour,
                 signedNumber(rest));
    }
    return bars.finish();
}

ChartSpec valuePlot(const OpenData& open, std::size_t feature, Row row) {
    constexpr std::size_t mostBars = 4;
    const Facet& facet = open.overview.facets[feature];
    const QString name = qs(facet.name);
    if (!facet.hasBars()) {
        ChartSpec spec = histogramPlot(facet.histogram, name, *open.data);
        spec.y.format = Axis::Format::Hidden;
        if (const std::string value = facet.source.text(row); !value.empty()) {
            spec.marker = Marker{.x = spec.x.scale.position(facet.source.numbers[row]),
                                 .label = qs("This row: " + value)};
        } else if (spec.x.aside) {
            spec.marker = Marker{.x = spec.x.aside->tick.position, .label = "This row: missing"};
        }
        return spec;
    }
    const bool upright = facet.shape == Facet::Shape::Clock;
    const auto isOwn = [&](const CategoryBar& bar) { return bar.bins.front() == facet.bins[row]; };
    std::vector<CategoryBar> bars = facet.bars;
    if (!upright) {
        std::ranges::stable_partition(bars, isOwn);
        bars.resize(std::min(bars.size(), mostBars));
    }
    ChartSpec spec = barsPlot(bars, name, *open.data,
                              {.rates = open.data->hasLabel(), .upright = upright, .narrow = true});
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        spec.bars[bar].faint = !isOwn(bars[bar]);
    }
    return spec;
}

ChartSpec importancePlot(const Importance& importance, const Entry& entry, std::size_t most) {
    const std::size_t folds = importance.front().drop.folds.size();
    SignedBars bars(
        {.title = qs("What drives " + entryName(entry)),
         .caption = qs("The mean over " + formatCount(folds, "fold", "folds") +
                       " of held-out rows; lines span one standard deviation each way."),
         .x = {.title = "Drop in AP when the column is shuffled"}});
    for (const auto& [column, drop, shown] :
         std::span(importance).first(std::min(importance.size(), most))) {
        bars.add(qs(shown), drop.mean, negativeColour,
                 QString::number(drop.mean, 'f', 3).toStdString());
        bars.addSpread(drop.mean - drop.std, drop.mean + drop.std);
    }
    return bars.finish();
}

ChartSpec reasonSummaryPlot(const ReasonSummary& summary, const Entry& entry,
                            const Wording& words) {
    constexpr std::size_t mostColumns = 12;
    ChartSpec spec{.title = qs("The reasons of " + entryName(entry) + ", by column"),
                   .caption = qs(reasonCaption(summary, words)),
                   .x = {.title = summary.scale == ReasonScale::Score
                                      ? "Weight: mean move of the score"
                                      : "Weight: mean move of the log-odds",
                         .max = 1e-9}};
    QStringList names;
    for (const ColumnWeight& column :
         std::span(summary.columns).first(std::min(summary.columns.size(), mostColumns))) {
        const double y = -static_cast<double>(names.size());
        spec.blocks.push_back({{0, y}, {column.weight[1], y + 0.38}, positiveColour});
        spec.blocks.push_back({{0, y - 0.38}, {column.weight[0], y}, negativeColour});
        const double longer = std::ranges::max(column.weight);
        if (const std::string when = column.raisesWhen(); !when.empty()) {
            spec.notes.push_back({{longer, y}, qs("riskier when " + when)});
        }
        spec.x.max = std::max(spec.x.max, 1.5 * longer);
        names.push_back(qs(column.shown));
    }
    spec.y = namedRows(names);
    spec.legend = {
        {capitalised(words.positives), positiveColour, Qt::SolidLine, LegendEntry::Key::Block},
        {capitalised(words.negatives), negativeColour, Qt::SolidLine, LegendEntry::Key::Block}};
    return spec;
}

ChartSpec treePlot(const Learned& learned, const Entry& entry, const Wording& words) {
    constexpr double width = 0.88;
    constexpr double halfHeight = 0.45;
    const std::span<const TreeBranch> tree = learned.tree;
    const std::vector<double> heights = branchHeights(tree);
    ChartSpec spec{.title = qs(entryName(entry) + ": its first questions"),
                   .caption = qs(learned.sentence),
                   .x = {.min = -0.02,
                         .max = std::ranges::max(tree, {}, &TreeBranch::depth).depth + width + 0.02,
                         .format = Axis::Format::Hidden},
                   .y = {.min = heights.back() - 0.5, .max = 0.5, .format = Axis::Format::Hidden}};
    for (std::size_t place = 0; place < tree.size(); ++place) {
        const TreeBranch& branch = tree[place];
        const double x = branch.depth;
        const double y = heights[place];
        const PlotPoint low{x, y - halfHeight};
        const PlotPoint high{x + width, y + halfHeight};
        const QColor colour = branch.share() > 0.5 ? positiveColour : negativeColour;

        spec.boxedTexts.push_back(
            {{low, high},
             qs(shortened(branch.text(), 70) + "\n" + formatCount(branch.positives) + " of " +
                formatCount(branch.rows) + "\n" + formatPercent(branch.share()) + " " +
                words.positives),
             colour});
        if (place > 0) {
            const double from = heights[branch.parent];
            const double fork = x - (1 - width) / 2;
            spec.lines.push_back(
                {{{x - (1 - width), from}, {fork, from}, {fork, y}, {x, y}}, neutralColour, 1.4});
        }
    }
    return spec;
}

ChartSpec responsePlot(const OpenData& open, const Response& response, const Entry& entry) {
    const Dataset& data = *open.data;
    const Facet& summary = open.overview.facets[response.feature];
    const QString name = qs(data.features[response.feature].spec.shownName());
    ChartSpec spec = histogramPlot(summary.histogram, name, data);
    for (Line& bins : spec.lines) {
        bins.faint = true;
        for (PlotPoint& point : bins.points) {
            point.y *= 0.6 / spec.y.max;
        }
    }
    spec.title = qs(entryName(entry)) + ": how the score moves with " + name;
    spec.caption =
        "The mean score of held-out rows when this one value is replaced and all else stays.";
    spec.y = {.title = "Mean score"};
    spec.notes.clear();
    spec.legend.clear();
    QStringList values;
    for (const double bar : summary.bars.empty() ? std::span<const double>() : response.values) {
        values.push_back(qs(summary.bars[static_cast<std::size_t>(bar)].label));
    }
    for (const auto& [scores, words, colour, half] :
         {std::tuple(&response.negatives, data.wording.negatives, negativeColour, -0.4),
          {&response.positives, data.wording.positives, positiveColour, 0.4}}) {
        Line line{.colour = colour, .width = 2.4};
        for (std::size_t point = 0; point < scores->size(); ++point) {
            const double y = -static_cast<double>(point);
            if (summary.bars.empty()) {
                line.points.push_back(
                    {spec.x.scale.position(response.values[point]), (*scores)[point]});
            } else {
                spec.blocks.push_back({{0, y}, {(*scores)[point], y + half}, colour});
            }
        }
        spec.lines.push_back(std::move(line));
        spec.legend.push_back(
            {capitalised(words), colour, Qt::SolidLine,
             summary.bars.empty() ? LegendEntry::Key::Line : LegendEntry::Key::Block});
    }
    if (!summary.bars.empty()) {
        spec.x = {.title = "Mean score"};
        spec.y = namedRows(values);
    }
    return spec;
}

} // namespace fraudlens

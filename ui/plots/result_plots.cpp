#include "ui/plots/result_plots.h"

#include "core/base/format.h"
#include "core/metrics/calibration.h"
#include "core/present/class_words.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "core/splits/plan_words.h"
#include "core/table/words.h"
#include "ui/common/colours.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"

#include <QStringList>

#include <fmt/format.h>
#include <numeric>

namespace fraudlens {
namespace {

std::optional<CurveView> curveViewOf(ResultView view) {
    switch (view) {
    case ResultView::PrecisionRecall:
        return CurveView::PrecisionRecall;
    case ResultView::Roc:
        return CurveView::Roc;
    case ResultView::Gain:
        return CurveView::Gain;
    default:
        return std::nullopt;
    }
}

QString nameOf(const Standing& standing) {
    return qs(entryName(standing.result.entry));
}

ChartSpec curveFrame(const Focus& focus, CurveView view) {
    const QString caught =
        qs("Recall (share of " + focus.comparison.data->wording.positives + " caught)");
    const double chance = focus.chosen.tuning->curve.chance();
    ChartSpec spec{
        .caption = qs(curveCaption(focus.comparison)), .y = {.title = "Recall"}, .zoomable = true};
    Line guessing{.points = {{0, 0}, {1, 1}}, .width = 1, .style = Qt::DashLine};
    if (view == CurveView::PrecisionRecall) {
        spec.title = "Precision against recall";
        spec.x.title = caught;
        spec.y.title = "Precision";
        guessing.points = {{0, chance}, {1, chance}};
    } else {
        spec.title = view == CurveView::Roc ? "ROC curve" : "Gain";
        spec.x.title = view == CurveView::Roc ? "False alert rate" : "Share of the rows reviewed";
    }
    spec.lines.push_back(std::move(guessing));
    return spec;
}

ChartSpec curvesPlot(const Focus& focus, CurveView view) {
    const Comparison& comparison = focus.comparison;
    ChartSpec spec = curveFrame(focus, view);
    const EntryLook chosenLook = entryLook(focus.entries, focus.chosen.id());
    std::vector<std::vector<PlotPoint>> folds;
    for (const auto& fold :
         std::span(focus.chosen.result.folds).first(comparison.plan->reportedCount)) {
        if (fold) {
            folds.push_back(outline(fold->corners.withTrueShare(comparison.aim.trueShare), view));
        }
    }
    if (folds.size() > 1) {
        spec.bands.push_back({bandAround(folds), chosenLook.colour,
                              "The shaded band shows how far the curve of " + nameOf(focus.chosen) +
                                  " varies: 8 in 10 tests fall within it."});
    }
    for (const Placing& placing : rank(comparison, RankBy::AveragePrecision)) {
        const Standing& standing = *placing.standing;
        if (!standing.hasCurve()) {
            continue;
        }
        const auto [colour, style] = entryLook(focus.entries, standing.id());
        if (standing.hasOwnPolicy()) {
            spec.diamonds.push_back(
                {plotPoint(
                     standing.tuning->curve.at(standing.tuning->policyAt({}).threshold).counts,
                     view),
                 colour});
            spec.legend.push_back({qs(shortened(entryName(standing.result.entry), 48)), colour,
                                   Qt::SolidLine, LegendEntry::Key::Diamond});
            continue;
        }
        const std::string figure = view == CurveView::Roc
                                       ? "AUC " + formatSpread(standing.areas.roc)
                                       : "AP " + formatSpread(standing.areas.averagePrecision);
        spec.legend.push_back({nameOf(standing) + ": " + qs(figure), colour, style});
        if (&standing != &focus.chosen) {
            spec.lines.push_back({outline(standing.tuning->corners, view), colour, 1.6, style});
        }
    }
    spec.lines.push_back(
        {outline(focus.chosen.tuning->corners, view), chosenLook.colour, 2.8, chosenLook.style});
    // Chance goes on top, or the constant model would hide it.
    std::rotate(spec.lines.begin(), spec.lines.begin() + 1, spec.lines.end());
    const std::string chance =
        view == CurveView::PrecisionRecall
            ? "Chance: " + formatNumber(focus.chosen.tuning->curve.chance(), 2)
            : "Chance";
    spec.legend.push_back({qs(chance), {}, Qt::DashLine});
    if (view == CurveView::Roc) {
        spec.caption.replace("AP ", "AUC ");
    }
    return spec;
}

ChartSpec reliabilityPlot(const Focus& focus) {
    const Tuning& tuning = *focus.chosen.tuning;
    const Dataset& data = *focus.comparison.data;
    const Reliability reliability =
        reliabilityOf(tuning.tested->ranked, data.labels, tuning.curve.negativeWeight());
    const QColor colour = entryLook(focus.entries, focus.chosen.id()).colour;
    ChartSpec spec{.title = nameOf(focus.chosen) + ": predicted and observed rates",
                   .caption = qs(methodCaption(focus.comparison)),
                   .x = {.title = "Predicted probability"},
                   .y = {.title = qs("Share that are " + data.wording.positives)},
                   .lines = {{.points = {{0, 0}, {1, 1}}, .width = 1, .style = Qt::DashLine}},
                   .legend = {{"Probability, calibrated on other rows", colour},
                              {"Raw score", neutralColour},
                              {"Exact", {}, Qt::DashLine}}};
    for (const auto& [bins, own] :
         {std::pair(reliability.ofScores, neutralColour), {reliability.ofProbabilities, colour}}) {
        Line& line = spec.lines.emplace_back(Line{.colour = own});
        for (const ReliabilityBin& bin : bins) {
            line.points.push_back({std::clamp(bin.promised, 0.0, 1.0), bin.observed});
            spec.diamonds.push_back({line.points.back(), own});
        }
    }
    return spec;
}

ChartSpec byThresholdPlot(const Focus& focus) {
    const Comparison& comparison = focus.comparison;
    std::vector<OperatingPoint> points = evenThresholds(focus.chosen.tuning->curve, 500);
    // With the rules, and the blocks.
    for (OperatingPoint& point : points) {
        point.counts = focus.chosen.tuning->withRules.countsUnder(
            {point.threshold, focus.policy.blockThreshold});
    }
    const double margin = focus.chosen.tuning->curve.size() == 1 ? 0.005 : 0;
    ChartSpec spec{
        .title = nameOf(focus.chosen) + " by threshold",
        .caption = qs(methodCaption(comparison)),
        .x = {"Threshold", points.front().threshold - margin, points.back().threshold + margin},
        .y = {.format = Axis::Format::Percent}};
    const auto add = [&](const std::string& name, QRgb colour, Qt::PenStyle style,
                         const auto& figure) {
        Line& line = spec.lines.emplace_back(Line{.colour = QColor(colour), .style = style});
        for (const OperatingPoint& point : points) {
            const double y = figure(point.counts);
            line.points.push_back({point.threshold, y >= 0 && y <= 1 ? y : qQNaN()});
        }
        spec.legend.push_back({qs(name), line.colour, style});
    };
    add("Precision", 0x1479C0, Qt::SolidLine,
        [](const Confusion& at) { return at.precision().value_or(-1); });
    add("Recall", 0xD55E00, Qt::SolidLine, [](const Confusion& at) { return at.recall(); });
    add("F1", 0x009E73, Qt::SolidLine, [](const Confusion& at) { return at.f1(); });
    // Counts and money share the axis as parts of a stated whole.
    const Confusion& all = points.front().counts;
    const double alerts = std::min(all.rows(), 4 * all.positives());
    add("Alerts (100% = " + formatCount(alerts) + ")", 0x8C8C8C, Qt::DashLine,
        [&](const Confusion& at) { return at.alerts() / alerts; });
    if (savingsOf(all, *comparison.data, comparison.aim) && all.amountCaught > 0) {
        add("Savings (100% = " + formatCount(all.amountCaught) + ")", 0xCC79A7, Qt::SolidLine,
            [&](const Confusion& at) {
                return std::max(at.savings(comparison.aim.costs()), 0.0) / all.amountCaught;
            });
    }
    return spec;
}

ChartSpec scoresPlot(const Focus& focus) {
    ChartSpec spec = histogramPlot(scoreHistogram(focus.chosen.tuning->curve, 50), "Score",
                                   *focus.comparison.data);
    spec.title = nameOf(focus.chosen) + ": each class's scores";
    spec.caption = qs(methodCaption(focus.comparison));
    return spec;
}

ChartSpec windowsPlot(const Focus& focus) {
    const Comparison& comparison = focus.comparison;
    const Dataset& data = *comparison.data;
    const std::span<const Split> splits = comparison.plan->reported();
    ChartSpec spec{
        .title = "AP in each test window",
        .caption = qs(methodCaption(comparison)),
        .x = timeAxis(data, splits.front().window->testStart, splits.back().window->testEnd),
        .y = {.title = "Average precision"}};
    for (const Standing& standing : comparison.standings) {
        const auto [colour, style] = entryLook(focus.entries, standing.id());
        Line line{{}, colour, &standing == &focus.chosen ? 2.8 : 1.6, style};
        auto figure = standing.areas.averagePrecision.folds.begin();
        for (std::size_t index = 0; index < splits.size(); ++index) {
            if (standing.result.folds[index]) {
                const TimeWindow& window = *splits[index].window;
                line.points.push_back(
                    {timePosition(data, std::midpoint(window.testStart, window.testEnd)),
                     *figure++});
                spec.diamonds.push_back({line.points.back(), colour});
            }
        }
        spec.lines.push_back(std::move(line));
        spec.legend.push_back({nameOf(standing), colour, style});
    }
    return spec;
}

} // namespace

ChartSpec resultPlot(const Focus& focus, ResultView view) {
    const std::optional<CurveView> curve = curveViewOf(view);
    ChartSpec spec = curve                             ? curvesPlot(focus, *curve)
                     : view == ResultView::ByThreshold ? byThresholdPlot(focus)
                     : view == ResultView::Scores      ? scoresPlot(focus)
                     : view == ResultView::Windows     ? windowsPlot(focus)
                                                       : reliabilityPlot(focus);
    spec.marker = resultMarker(focus, view);
    return spec;
}

std::optional<Marker> resultMarker(const Focus& focus, ResultView view) {
    if (view >= ResultView::Windows) {
        return std::nullopt;
    }
    const Tuning& tuning = *focus.chosen.tuning;
    const Policy& policy = focus.policy;
    const Confusion counts = tuning.withRules.countsUnder(policy);
    const auto textOf = [&](double threshold) { return formatThreshold(tuning.curve, threshold); };
    std::string figures = tuning.rulings.empty() ? "" : " and the rules";
    figures += policy.lowest() == noAlertsThreshold ? "" : " at " + textOf(policy.lowest());
    figures += policy.blocksByScore() ? ", blocking at " + textOf(policy.blockThreshold) : "";
    figures += ": precision " + formatPercent(counts.precision()) + ", recall " +
               formatPercent(counts.recall());
    Marker marker{.x = policy.lowest(),
                  .label =
                      nameOf(focus.chosen) + qs(counts.alerts() == 0 ? ": no alerts" : figures)};
    PlotPoint block{policy.blockThreshold, 0};
    std::array ends{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    if (const std::optional<CurveView> curve = curveViewOf(view)) {
        const PlotPoint point = plotPoint(counts, *curve);
        marker.x = point.x;
        marker.y = point.y;
        marker.colour = entryLook(focus.entries, focus.chosen.id()).colour;
        block = plotPoint(counts.blocksAlone(), *curve);
        ends = {0, 1};
    }
    if (policy.blocksByScore() || (marker.y && counts.blocks() > 0)) {
        marker.second = block;
        marker.zones = {{ends[0], block.x, blockColour, "Block"},
                        {block.x, marker.x, reviewColour, "Review"},
                        {marker.x, ends[1], {}, "Allow"}};
    }
    return marker;
}

bool isNearerToBlocks(const Focus& focus, ResultView view, PlotPoint point) {
    const std::optional<Marker> marker = resultMarker(focus, view);
    if (!marker || !marker->second || !focus.policy.blocksByScore()) {
        return false;
    }
    // Where the two meet, the side decides.
    const bool blocksLieLeft = curveViewOf(view).has_value();
    return (point.x < std::midpoint(marker->x, marker->second->x)) == blocksLieLeft;
}

double thresholdAtPoint(const Focus& focus, ResultView view, PlotPoint point, bool forBlocks) {
    const Tuning& tuning = *focus.chosen.tuning;
    const std::optional<CurveView> curveView = curveViewOf(view);
    if (!curveView) {
        return tuning.curve.point(std::max<std::size_t>(tuning.curve.pointsAlerted(point.x), 1) - 1)
            .threshold;
    }
    // Rules take the marker off the curve.
    return tuning.rulings.empty() ? nearestThreshold(tuning.curve, *curveView, point)
                                  : thresholdAlong(forBlocks ? tuning.withRules.blockCandidates()
                                                             : tuning.withRules.reviewCandidates(
                                                                   focus.policy.blockThreshold),
                                                   *curveView, point.x);
}

ChartSpec boxPlot(const Comparison& comparison, std::span<const Placing> placings,
                  std::span<const ListedEntry> entries) {
    ChartSpec spec{
        .title = "Average precision over the folds",
        .caption = qs(methodCaption(comparison) + " Boxes span the quartiles, lines the range."),
        .legend = {{"Median", {}}, {"Mean", {}, {}, LegendEntry::Key::Diamond}}};
    QStringList names;
    for (const Placing& placing : placings) {
        const Spread& spread = placing.standing->areas.averagePrecision;
        const QColor colour = entryLook(entries, placing.standing->id()).colour;
        const double y = -static_cast<double>(names.size());
        if (!spread.folds.empty()) {
            spec.blocks.push_back(rowBar(names.size(), spread.q25, spread.q75, colour));
            spec.strokes.push_back({{spread.min, y}, {spread.max, y}, colour, 1.5});
            spec.strokes.push_back({{spread.median, y - 0.42}, {spread.median, y + 0.42}, {}, 1.5});
            spec.diamonds.push_back({{spread.mean, y}});
        }
        names.push_back(nameOf(*placing.standing));
    }
    spec.y = namedRows(names);
    return spec;
}

ChartSpec eachClassPlot(const EachClass& all, std::size_t entry) {
    ChartSpec spec{.title = qs(entryName(all.entries[entry]) +
                               fmt::format(": mean AP {:.3f}", all.meanAveragePrecision(entry))),
                   .caption = qs(classSentence(all)),
                   .x = {.title = "Recall"},
                   .y = {.title = "Precision"},
                   .zoomable = true};
    for (std::size_t place = 0; place < all.classes.size(); ++place) {
        const EachClass::OneClass& one = all.classes[place];
        const auto [colour, style] = lookAt(place);
        spec.lines.push_back(
            {outline(one.curves[entry], CurveView::PrecisionRecall), colour, 1.8, style});
        spec.legend.push_back(
            {qs(one.label.value).left(24) +
                 qs(fmt::format(": {:.3f}",
                                areaSpreads(*one.plan, one.results[entry]).averagePrecision.mean)),
             colour, style});
    }
    return spec;
}

ChartSpec timelinePlot(const Dataset& data, const SplitPlan& plan) {
    const std::span<const Split> splits = plan.reported();
    ChartSpec spec{
        .title = "Training and test windows",
        .caption = qs(data.name() + ": " + planPhrase(plan.summary, data.wording) + "."),
        .x = timeAxis(data, splits.front().window->trainStart, splits.back().window->testEnd),
        .y = {.min = 0.5 - splits.size(), .max = 0.5, .format = Axis::Format::Hidden},
        .legend = {{"Train", negativeColour, {}, LegendEntry::Key::Block},
                   {"Test", positiveColour, {}, LegendEntry::Key::Block}}};
    for (const Split& split : splits) {
        const auto [trainStart, trainEnd, testStart, testEnd] = *split.window;
        for (const auto& [from, to, colour] : {std::tuple(trainStart, trainEnd, negativeColour),
                                               {testStart, testEnd, positiveColour}}) {
            spec.blocks.push_back(
                rowBar(split.fold, timePosition(data, from), timePosition(data, to), colour));
        }
    }
    return spec;
}

ChartSpec previewPlot(const ProjectPreview& preview, std::span<const ListedEntry> entries) {
    ChartSpec spec{.title = "Precision against recall",
                   .caption = qs(preview.caption),
                   .x = {.title = "Recall"},
                   .y = {.title = "Precision"}};
    for (const ProjectPreview::Curve& curve : preview.curves) {
        const auto [colour, style] = entryLook(entries, curve.entry);
        Line& line = spec.lines.emplace_back(Line{{}, colour, 1.6, style});
        for (const auto& [recall, precision] : curve.points) {
            line.points.push_back({recall, precision});
        }
        spec.legend.push_back({qs(curve.legend), colour, style});
    }
    return spec;
}

} // namespace fraudlens

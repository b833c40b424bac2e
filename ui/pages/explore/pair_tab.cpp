#include "ui/pages/explore/pair_tab.h"

#include "core/base/format.h"
#include "core/explore/best_pairs.h"
#include "core/explore/conditions.h"
#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"
#include "ui/plots/facet_chart.h"
#include "ui/plots/pair_plots.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>

namespace fraudlens {

PairTab::PairTab(Workspace& workspace)
    : LinkedView(workspace), x_(named(makeNarrowCombo(), "pairX", "The column along the bottom")),
      y_(named(makeNarrowCombo(), "pairY", "The column up the side")),
      next_(makeButton(
          "nextPair", "Next best pair", {},
          [this] { showPair(suggestions_.value().at(nextSuggestion_++ % suggestions_->size())); })),
      showAll_(makeButton(
          "showWholePair", "Show all", "Undo the zoom.", [this] { pickPair(); }, "link")),
      help_(makeCaption({}, "muted")), chart_(new ChartView("pair")),
      rowJob_(workspace.activities()) {
    help_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    chart_->setFocusPolicy(Qt::StrongFocus);
    chart_->enableZoomRequests();
    chart_->setHover([this](PlotPoint point) { return pairHover(open(), view_, point); });
    setLayout(
        down({across({{y_, 1}, makeCaption("against"), {x_, 1}, next_, chart_->makeExportButton()}),
              {chart_, 1},
              across({{help_, 1}, showAll_})}));
    for (QComboBox* side : {x_, y_}) {
        connect(side, &QComboBox::activated, this, &PairTab::pickPair);
    }
    connect(chart_, &ChartView::zoomed, this, &PairTab::zoomTo);
    connect(chart_, &ChartView::swept, this, &PairTab::selectBox);
    connect(chart_, &ChartView::clicked, this, &PairTab::click);
    connect(&workspace, &Workspace::dataChanged, &rowJob_, &BackgroundJob::cancel);
}

void PairTab::startOver() {
    suggestions_.reset();
    nextSuggestion_ = 0;
    pair_.reset();
    view_ = {};
    chart_->setHint("Finding the pair that separates the classes best…");
    next_->setEnabled(false);
    showAll_->setEnabled(false);
    help_->clear();
    const Overview& overview = open().overview;
    for (QComboBox* side : {x_, y_}) {
        side->clear();
        for (const std::size_t facet : overview.bySeparation()) {
            side->addItem(qs(overview.facets[facet].name), static_cast<uint>(facet));
        }
    }
}

void PairTab::showPair(FacetPair pair) {
    x_->setCurrentIndex(x_->findData(static_cast<uint>(pair.x)));
    y_->setCurrentIndex(y_->findData(static_cast<uint>(pair.y)));
    pickPair();
}

void PairTab::pickPair() {
    pair_ = {x_->currentData().toUInt(), y_->currentData().toUInt()};
    zoom_ = {};
    layout_.reset();
    refresh();
}

void PairTab::follow() {
    const std::shared_ptr<const OpenData> opened = exploration().open();
    if (!suggestions_) {
        job().start(
            {},
            [opened](const BackgroundJob::Context& job) {
                return bestPairs(opened->overview, *opened->data, job.stop);
            },
            [this](std::vector<FacetPair> pairs) {
                next_->setEnabled(pairs.size() > 1);
                suggestions_ = std::move(pairs);
                if (!pair_ && !suggestions_->empty()) {
                    showPair(suggestions_->at(nextSuggestion_++));
                } else {
                    refresh();
                }
            });
        return;
    }
    if (!pair_) {
        chart_->setHint("This needs two features.");
        return;
    }
    const std::shared_ptr<const Selected> selected = exploration().selected();
    job().start(
        {},
        [opened, selected, layout = layout_, pair = *pair_,
         zoom = zoom_](const BackgroundJob::Context&) {
            return viewPair(*opened->data, opened->overview,
                            layout ? layout
                                   : std::make_shared<const PairLayout>(
                                         layOutPair(opened->overview, pair, zoom)),
                            *selected);
        },
        [this, selected](PairView view) {
            layout_ = view.layout;
            view_ = std::move(view);
            draw(*selected);
        });
}

void PairTab::draw(const Selected& selected) {
    const bool grid = view_.layout->isGrid();
    ChartSpec spec = pairPlot(open(), view_);
    spec.caption += selectionCaption(selected.selection);
    chart_->enablePointing(grid ? Qt::Orientations() : Qt::Horizontal | Qt::Vertical);
    chart_->setChart(std::move(spec));
    showAll_->setEnabled(zoom_.x.has_value());
    const std::size_t hidden = view_.selected.notShown;
    help_->setText(!grid ? "Drag a box to select, scroll to zoom, click a point to open its row." +
                               qs(hidden > 0 ? " Missing or out of view: " +
                                                   formatCount(hidden, "row.", "rows.")
                                             : "")
                   : open().data->hasLabel()
                       ? qs("The rate of " + open().data->wording.positives +
                            "; grey cells have too few rows for a rate. Click a cell to select it.")
                       : "The rows in each cell. Click one to select it.");
    if (const std::vector<FacetPair>& pairs = suggestions_.value(); !pairs.empty()) {
        const FacetPair coming = pairs[nextSuggestion_ % pairs.size()];
        const std::vector<Facet>& facets = open().overview.facets;
        next_->setToolTip(
            plainTip(qs(facets[coming.y].name + " against " + facets[coming.x].name)));
    }
}

void PairTab::zoomTo(const PlotBox& box) {
    const PairLayout& layout = *view_.layout;
    const std::vector<Facet>& facets = open().overview.facets;
    const auto x =
        facets[layout.x.facet].zoomedRange(layout.x.layout.scale, {box.low.x, box.high.x});
    const auto y =
        facets[layout.y.facet].zoomedRange(layout.y.layout.scale, {box.low.y, box.high.y});
    if (!layout.isGrid() && x && y && pair_ == FacetPair{layout.x.facet, layout.y.facet}) {
        zoom_ = {x, y};
        layout_.reset();
        refresh();
    }
}

void PairTab::selectBox(const Brush::Sweep& sweep) {
    Selection selection = exploration().selection();
    const auto limit = [&](const PairAxis& side, Interval positions, double tolerance) {
        const Facet& facet = open().overview.facets[side.facet];
        selection = selection.with(
            *open().data, facet.term,
            rangeCondition(*open().data, facet, side.layout.scale, positions, tolerance));
    };
    limit(view_.layout->x, {sweep.box.low.x, sweep.box.high.x}, sweep.tolerance.x);
    limit(view_.layout->y, {sweep.box.low.y, sweep.box.high.y}, sweep.tolerance.y);
    exploration().select(selection,
                         sweep.finished ? Exploration::Step::Final : Exploration::Step::Passing);
}

void PairTab::click(PlotPoint point) {
    constexpr double reachInPixels = 7;
    const std::shared_ptr<const PairLayout> layout = view_.layout;
    if (layout->isGrid()) {
        const auto [column, line] = pairCellAt(*layout, point).value();
        const std::vector<Facet>& facets = open().overview.facets;
        exploration().select(
            exploration()
                .selection()
                .with(*open().data, facets[layout->x.facet].term, layout->x.conditions[column])
                .with(*open().data, facets[layout->y.facet].term, layout->y.conditions[line]));
        return;
    }
    const PlotPoint pixel = chart_->frame().unitsPerPixel();
    rowJob_.start(
        {},
        [opened = exploration().open(), selected = exploration().selected(), layout, point,
         pixel](const BackgroundJob::Context&) {
            const auto nearAmong = [&](const RowSet& rows) {
                return rowNear(opened->overview, *layout, rows, {point.x, point.y},
                               {reachInPixels * pixel.x, reachInPixels * pixel.y});
            };
            const std::optional<Row> row = nearAmong(selected->rows());
            return row ? row : nearAmong(opened->overview.whole.tally.rows);
        },
        [this](std::optional<Row> row) {
            if (row) {
                emit rowClicked(*row);
            }
        });
}

} // namespace fraudlens

#include "ui/pages/explore/correlations_tab.h"

#include "core/base/format.h"
#include "ui/charts/chart_view.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/plots/facet_chart.h"
#include "ui/plots/pair_plots.h"

#include <QHeaderView>
#include <algorithm>
#include <cmath>

namespace fraudlens {

CorrelationsTab::CorrelationsTab(Workspace& workspace)
    : LinkedView(workspace), map_(new ChartView("correlations")),
      pairs_(named(new GridTable, "closestPairs", "The closest pairs",
                   "Twins are two columns with a correlation of 0.95 or more.")),
      help_(makeCaption({}, "muted")) {
    help_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    pairs_->verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    map_->enablePointing({});
    map_->setHover([this](PlotPoint point) {
        const auto [x, y] = cellAt(point);
        const std::vector<Facet>& facets = open().overview.facets;
        return qs(facets[correlations_.facets[y]].name + "\n" +
                  facets[correlations_.facets[x]].name + "\n" +
                  formatNumber(correlations_.at(x, y), 2));
    });
    setLayout(
        down({across({{map_, 5}, {pairs_, 2}}), across({{help_, 1}, map_->makeExportButton()})}));
    connect(map_, &ChartView::clicked, this, [this](PlotPoint point) {
        if (const auto [x, y] = cellAt(point); x != y) {
            emit pairChosen({correlations_.facets[x], correlations_.facets[y]});
        }
    });
    for (const auto chosen : {&QTableView::clicked, &QTableView::activated}) {
        connect(pairs_, chosen, this,
                [this](const QModelIndex& index) { emit pairChosen(closest_[index.row()].pair); });
    }
}

FacetPair CorrelationsTab::cellAt(PlotPoint point) const {
    const auto last =
        static_cast<long>(std::min(correlations_.facets.size(), mostMappedColumns)) - 1;
    return {static_cast<std::size_t>(std::clamp(std::lround(point.x), 0L, last)),
            static_cast<std::size_t>(std::clamp(std::lround(-point.y), 0L, last))};
}

void CorrelationsTab::startOver() {
    map_->setHint("Working out the correlations…");
    pairs_->setGrid({});
    help_->clear();
}

void CorrelationsTab::follow() {
    const std::shared_ptr<const Selected> selected = exploration().selected();
    job().start(
        {},
        [data = exploration().open(), selected](const BackgroundJob::Context& job) {
            return correlate(data->overview, selected->rows(), job.stop);
        },
        [this, selected](Correlations correlations) {
            correlations_ = std::move(correlations);
            draw(*selected);
        });
}

void CorrelationsTab::draw(const Selected& selected) {
    constexpr std::size_t mostPairs = 30;
    const std::size_t columns = correlations_.facets.size();
    pairs_->setVisible(columns > 1);
    if (columns < 2) {
        map_->setHint("Correlations need two columns of numbers.");
        return;
    }
    ChartSpec spec = correlationPlot(open(), correlations_);
    help_->setText(
        "Click a cell or a pair to plot it." +
        qs(columns > mostMappedColumns
               ? " The map has the " + formatCount(mostMappedColumns) + " strongest features."
               : "") +
        qs(correlations_.rows < correlations_.amongRows
               ? " From a sample of " + formatCount(correlations_.rows) + " rows."
               : ""));
    spec.caption += selectionCaption(selected.selection);
    map_->setChart(std::move(spec));

    closest_ = closestPairs(correlations_, mostPairs);
    Grid grid{{"Closest pairs", "r"}};
    const std::vector<Facet>& facets = open().overview.facets;
    for (const auto& [pair, coefficient] : closest_) {
        grid.push_back({facets[pair.y].name + "\n" + facets[pair.x].name,
                        QString::number(coefficient, 'f', 2).toStdString() +
                            (std::abs(coefficient) >= Correlations::ofTwins ? "\ntwins" : "")});
    }
    pairs_->setGrid(grid);
}

} // namespace fraudlens

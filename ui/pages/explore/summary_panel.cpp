#include "ui/pages/explore/summary_panel.h"

#include "core/present/explore_words.h"
#include "ui/common/table_views.h"
#include "ui/pages/explore/facet_view.h"
#include "ui/pages/explore/linked_view.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/data_plots.h"
#include "ui/workspace/workspace.h"

#include <QHeaderView>

#include <algorithm>
#include <cmath>

namespace fraudlens {
namespace {

class SummaryPanel : public LinkedView {
public:
    explicit SummaryPanel(Workspace& workspace)
        : LinkedView(workspace), overTime_(new FacetView("overTime", exploration())) {
        const int line = fontMetrics().height();
        balance_->setFixedHeight(3 * line);
        balance_->enablePointing({});
        balance_->setHover([](PlotPoint) { return "Click a class to select it."; });
        connect(balance_, &ChartView::clicked, this, [this](PlotPoint point) {
            const std::vector<std::uint8_t> labels = classesShown(open().overview.whole.totals);
            exploration().toggleClass(
                labels[std::clamp<long>(std::lround(-point.y), 0, std::ssize(labels) - 1)]);
        });
        overTime_->setMinimumHeight(4 * line);

        amounts_->verticalHeader()->setDefaultSectionSize(line + 1);
        setLayout(down({makeChartCard(balance_, "Class balance"),
                        {makeChartCard(overTime_, "Over time"), 100},
                        makeCard(down({makeCaption("Amount", "heading"), amounts_})),
                        Stretch()}));
        connect(&workspace, &Workspace::dataChanged, this, &SummaryPanel::showWhatThereIs);
    }

private:
    void showWhatThereIs() {
        const bool labelled = open().data->hasLabel();
        const bool timed = open().overview.timeline.has_value();
        const bool amounts = open().overview.whole.amounts.has_value();
        balance_->parentWidget()->setVisible(labelled);
        overTime_->parentWidget()->setVisible(timed);
        amounts_->parentWidget()->setVisible(amounts);
        setVisible(labelled || timed || amounts);
    }

    void follow() override {
        const Selected& selected = *exploration().selected();
        if (open().data->hasLabel()) {
            ChartSpec spec = balancePlot(open(), selected.figures.totals);
            spec.caption += selectionCaption(selected.selection);
            balance_->setChart(std::move(spec));
        }
        if (const auto& timeline = open().overview.timeline) {
            overTime_->setFacet(
                {exploration().open(), selected, *timeline, FacetChart::Shows::Spread});
        }
        if (selected.figures.amounts) {
            amounts_->setGrid(summaryGrid(*open().data, *selected.figures.amounts));
            amounts_->fitHeight();
        }
    }

    ChartView* balance_ = new ChartView("balance");
    FacetView* overTime_;
    GridTable* amounts_ =
        named(new GridTable, "amounts", "Amounts",
              "The amounts of the selected rows and of each class; std divides by n − 1.");
};

} // namespace

QWidget* makeSummaryPanel(Workspace& workspace) {
    return new SummaryPanel(workspace);
}

} // namespace fraudlens

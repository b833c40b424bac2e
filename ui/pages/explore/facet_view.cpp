#include "ui/pages/explore/facet_view.h"

#include "ui/workspace/exploration.h"

namespace fraudlens {

FacetView::FacetView(const char* id, Exploration& exploration) : ChartView(id) {
    setHover([this](PlotPoint point) { return chart_->hover(point); });
    connect(this, &ChartView::swept, this, [this, &exploration](const Brush::Sweep& sweep) {
        selectAcross(exploration, *chart_, sweep);
    });
    connect(this, &ChartView::clicked, this, [this, &exploration](PlotPoint point, bool extending) {
        if (const auto condition = chart_->conditionAt(point, extending)) {
            exploration.setCondition(chart_->facet().term, *condition);
        }
    });
}

void FacetView::setFacet(FacetChart chart) {
    chart_ = std::move(chart);
    enablePointing(chart_->takesRanges() ? Qt::Horizontal : Qt::Orientations());
    setChart(chart_->spec());
}

void selectAcross(Exploration& exploration, const FacetChart& chart, const Brush::Sweep& sweep) {
    exploration.setCondition(
        chart.facet().term,
        chart.conditionAcross(sweep.box.low.x, sweep.box.high.x, sweep.tolerance.x),
        sweep.finished ? Exploration::Step::Final : Exploration::Step::Passing);
}

} // namespace fraudlens

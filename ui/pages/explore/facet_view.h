#pragma once

#include "ui/charts/chart_view.h"
#include "ui/plots/facet_chart.h"

namespace fraudlens {

class Exploration;

/// A column's chart, in which a click or a drag selects.
class FacetView : public ChartView {
public:
    FacetView(const char* id, Exploration& exploration);

    void setFacet(FacetChart chart);

private:
    std::optional<FacetChart> chart_;
};

/// What a drag across that chart does to the selection.
void selectAcross(Exploration& exploration, const FacetChart& chart, const Brush::Sweep& sweep);

} // namespace fraudlens

#pragma once

#include "core/explore/correlations.h"
#include "ui/pages/explore/linked_view.h"

class QLabel;

namespace fraudlens {

class ChartView;
class GridTable;
struct PlotPoint;

/// Which columns move together, and which are twins.
class CorrelationsTab : public LinkedView {
    Q_OBJECT

public:
    explicit CorrelationsTab(Workspace& workspace);

signals:
    void pairChosen(fraudlens::FacetPair pair);

private:
    void startOver() override;
    void follow() override;
    void draw(const Selected& selected);
    /// Places in `correlations_`.
    [[nodiscard]] FacetPair cellAt(PlotPoint point) const;

    Correlations correlations_;
    std::vector<CorrelatedPair> closest_;
    ChartView* map_;
    GridTable* pairs_;
    QLabel* help_;
};

} // namespace fraudlens

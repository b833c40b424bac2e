#pragma once

#include "core/explore/close_up.h"
#include "ui/pages/explore/linked_view.h"

class QCheckBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace fraudlens {

class FacetView;
class GridTable;
struct PlotBox;

/// One column, enlarged: where its rows lie, the rate along it, and its figures by class.
class ColumnView : public LinkedView {
    Q_OBJECT

public:
    explicit ColumnView(Workspace& workspace);

    void setFacet(std::size_t facet);

signals:
    void closed();

private:
    [[nodiscard]] const Facet& facet() const { return open().overview.facets[facet_]; }
    [[nodiscard]] QWidget* makeBinControls();
    void follow() override;
    void draw(const Selected& selected, const CloseUp* closeUp);
    void rebin();
    void zoomTo(const PlotBox& box);
    void leaveOut();

    std::size_t facet_ = 0;
    std::optional<HistogramOptions> options_;
    std::optional<Interval> zoom_;
    QLabel* title_;
    QLabel* help_;
    FacetView* spread_;
    FacetView* rates_;
    GridTable* summary_;
    QCheckBox* log_;
    QSpinBox* bins_;
    QWidget* binControls_;
    QPushButton* leaveOut_;
};

} // namespace fraudlens

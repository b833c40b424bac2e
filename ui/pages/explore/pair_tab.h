#pragma once

#include "core/explore/pair.h"
#include "ui/charts/brush.h"
#include "ui/pages/explore/linked_view.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace fraudlens {

class ChartView;

/// Two columns against each other.
class PairTab : public LinkedView {
    Q_OBJECT

public:
    explicit PairTab(Workspace& workspace);

    void showPair(FacetPair pair);

signals:
    void rowClicked(fraudlens::Row row);

private:
    void startOver() override;
    void follow() override;
    void draw(const Selected& selected);
    void pickPair();
    void zoomTo(const PlotBox& box);
    void selectBox(const Brush::Sweep& sweep);
    void click(PlotPoint point);

    std::optional<std::vector<FacetPair>> suggestions_;
    std::size_t nextSuggestion_ = 0;
    std::optional<FacetPair> pair_;
    PairZoom zoom_;
    std::shared_ptr<const PairLayout> layout_; ///< Null when it must be made again.
    PairView view_;                            ///< As it is drawn.
    QComboBox* x_;
    QComboBox* y_;
    QPushButton* next_;
    QPushButton* showAll_;
    QLabel* help_;
    ChartView* chart_;
    BackgroundJob rowJob_;
};

} // namespace fraudlens

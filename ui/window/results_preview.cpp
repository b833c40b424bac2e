#include "ui/window/results_preview.h"

#include "core/workflow/uses.h"
#include "ui/charts/chart_view.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/plots/result_plots.h"
#include "ui/workspace/workspace.h"

#include <QEvent>

namespace fraudlens {
namespace {

class ResultsPreview : public QWidget {
public:
    ResultsPreview(QWidget& pages, Workspace& workspace) : QWidget(&pages) {
        setObjectName("resultsPreview");
        setAutoFillBackground(true);
        setLayout(down({makeLabel("These are the project's saved results. You can tune them once "
                                  "its data has loaded.",
                                  "notice"),
                        {makeCard(down({{chart_, 1}})), 3},
                        {makeCard(down({{ranking_, 1}})), 1}},
                       8));
        hide();
        pages.installEventFilter(this);
        connect(&workspace, &Workspace::projectRead, this, &ResultsPreview::showResults);
        connect(&workspace, &Workspace::loadStarted, this, &QWidget::hide);
        connect(
            &workspace.activities(), &Activities::changed, this,
            [this, &workspace] {
                if (!workspace.isChangingData()) {
                    hide();
                }
            },
            Qt::QueuedConnection);
    }

protected:
    bool eventFilter(QObject* /*pages*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            setGeometry(parentWidget()->rect());
        }
        return false;
    }

private:
    void showResults(const Project& project) {
        if (!project.preview) {
            return;
        }
        setGeometry(parentWidget()->rect());
        raise();
        show();
        chart_->setChart(previewPlot(*project.preview, inCatalogueOrder(project.setup.entries)));
        ranking_->setGrid(project.preview->ranking);
    }

    ChartView* chart_ = new ChartView("savedCurves");
    GridTable* ranking_ = named(new GridTable, "savedRanking", "Saved results");
};

} // namespace

void previewResultsOver(QWidget& pages, Workspace& workspace) {
    new ResultsPreview(pages, workspace);
}

} // namespace fraudlens

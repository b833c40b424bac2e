#include "ui/window/results_preview.h"

#include "core/present/figures.h"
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
    ResultsPreview(QWidget& pages, Workspace& workspace)
        : QWidget(&pages), job_(workspace.activities()) {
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
        connect(&workspace, &Workspace::projectRead, this, &ResultsPreview::compareResults);
        connect(&workspace, &Workspace::loadStarted, this, &ResultsPreview::dismiss);
        connect(
            &workspace.activities(), &Activities::changed, this,
            [this, &workspace] {
                if (!workspace.isChangingData()) {
                    dismiss();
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
    void dismiss() {
        hide();
        // Cancelling announces a change, which would bring it here again.
        if (job_.busy()) {
            job_.cancel();
        }
    }

    void compareResults(const Project& project) {
        if (!project.results) {
            return;
        }
        job_.start(
            {},
            [project](const BackgroundJob::Context& job) {
                return std::make_shared<const Comparison>(savedComparison(project, job.stop));
            },
            [this, setup = project.setup](const std::shared_ptr<const Comparison>& comparison) {
                showResults(*comparison, setup);
            },
            // The page itself reports any fault, once it has the data.
            [](const std::exception&) {});
    }

    void showResults(const Comparison& comparison, const Setup& setup) {
        const std::vector<Placing> placings = rank(comparison, setup.rankBy);
        const Standing* chosen = chosenStanding(comparison, placings, setup.selected);
        if (chosen == nullptr || !chosen->hasCurve()) {
            return;
        }
        setGeometry(parentWidget()->rect());
        raise();
        show();
        const std::vector<ListedEntry> entries = inCatalogueOrder(setup.entries);
        chart_->setChart(
            resultPlot({comparison, entries, *chosen, chosen->tuning->policyAt(setup.policy)},
                       ResultView::PrecisionRecall));
        ranking_->setGrid(comparisonGrid(comparison, placings));
    }

    BackgroundJob job_;
    ChartView* chart_ = new ChartView("savedCurves");
    GridTable* ranking_ = named(new GridTable, "savedRanking", "Saved results");
};

} // namespace

void previewResultsOver(QWidget& pages, Workspace& workspace) {
    new ResultsPreview(pages, workspace);
}

} // namespace fraudlens

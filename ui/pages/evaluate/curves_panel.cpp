#include "ui/pages/evaluate/curves_panel.h"

#include "core/metrics/slider_scale.h"
#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"
#include "ui/plots/result_plots.h"
#include "ui/workspace/tuner.h"

#include <QTabBar>

namespace fraudlens {
namespace {

class CurvesPanel : public QWidget {
public:
    explicit CurvesPanel(Tuner& tuner) : tuner_(tuner) {
        for (const char* title : {"Precision–recall", "By threshold", "ROC", "Gain", "Scores",
                                  "Windows", "Reliability"}) {
            views_->addTab(title);
        }
        views_->setDrawBase(false);
        views_->setExpanding(false);
        chart_->enableMarkerDrag();
        setLayout(down(
            {makeCard(down({across({{views_, 1}, chart_->makeExportButton()}), {chart_, 1}}))}));

        connect(views_, &QTabBar::currentChanged, this, &CurvesPanel::refresh);
        connect(&tuner, &Tuner::comparisonChanged, this, &CurvesPanel::refresh);
        connect(&tuner.evaluation(), &Evaluation::runningChanged, this, &CurvesPanel::refresh);
        connect(&tuner, &Tuner::thresholdChanged, this, [this] {
            if (tuner_.chosen() == nullptr) {
                return;
            }
            // These lines count the blocks too.
            if (view() == ResultView::ByThreshold &&
                tuner_.policy().blockThreshold != drawnBlockThreshold_) {
                refresh();
            }
            chart_->setMarker(resultMarker(focus(), view()));
        });
        connect(chart_, &ChartView::grabbed, this, [this](PlotPoint point) {
            dragsBlocks_ = isNearerToBlocks(focus(), view(), point);
        });
        connect(chart_, &ChartView::dragged, this, [this](PlotPoint point) {
            const double threshold = thresholdAtPoint(focus(), view(), point, dragsBlocks_);
            dragsBlocks_ ? tuner_.setBlockThreshold(threshold) : tuner_.setThreshold(threshold);
        });
        connect(chart_, &ChartView::stepped, this, [this](int right) {
            if (tuner_.chosen() != nullptr) {
                // On a curve, right means more recall, so a lower threshold.
                const bool alongScores =
                    view() == ResultView::ByThreshold || view() == ResultView::Scores;
                tuner_.setThreshold(stepThreshold(focus().chosen.tuning->curve,
                                                  focus().policy.lowest(),
                                                  alongScores ? right : -right));
            }
        });
        refresh();
    }

private:
    [[nodiscard]] ResultView view() const {
        return static_cast<ResultView>(views_->currentIndex());
    }

    [[nodiscard]] Focus focus() const {
        return {*tuner_.comparison(), tuner_.evaluation().entries(), *tuner_.chosen(),
                tuner_.policy()};
    }

    void refresh() {
        const auto& comparison = tuner_.comparison();
        const bool byTime = comparison && comparison->plan->testedPeriod().has_value();
        if (!byTime && view() == ResultView::Windows) {
            views_->setCurrentIndex(0);
        }
        if (views_->isTabVisible(static_cast<int>(ResultView::Windows)) != byTime) {
            views_->setTabVisible(static_cast<int>(ResultView::Windows), byTime);
        }
        if (tuner_.chosen() != nullptr) {
            drawnBlockThreshold_ = tuner_.policy().blockThreshold;
            chart_->setChart(resultPlot(focus(), view()));
        } else {
            chart_->setHint(tuner_.evaluation().running()
                                ? "The first curve appears as soon as a fold ends."
                                : "Tick some models and press Run. Their curves stream in here.");
        }
    }

    Tuner& tuner_;
    bool dragsBlocks_ = false;
    double drawnBlockThreshold_ = noAlertsThreshold;
    QTabBar* views_ = named(new QTabBar, "views", "Chart");
    ChartView* chart_ = new ChartView("curves");
};

} // namespace

QWidget* makeCurvesPanel(Tuner& tuner) {
    return new CurvesPanel(tuner);
}

} // namespace fraudlens

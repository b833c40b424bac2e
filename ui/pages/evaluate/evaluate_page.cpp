#include "ui/pages/evaluate/evaluate_page.h"

#include "ui/common/widgets.h"
#include "ui/pages/evaluate/curves_panel.h"
#include "ui/pages/evaluate/models_panel.h"
#include "ui/pages/evaluate/ranking_panel.h"
#include "ui/pages/evaluate/threshold_panel.h"
#include "ui/workspace/workspace.h"

namespace fraudlens {

EvaluatePage::EvaluatePage(Workspace& workspace) {
    Evaluation& evaluation = workspace.evaluation();
    const int em = fontMetrics().height();
    auto* models = new ModelsPanel(workspace);
    QWidget* curves = makeCurvesPanel(workspace.tuner());
    auto* threshold = new ThresholdPanel(workspace.tuner());
    threshold->setMinimumWidth(24 * em);
    models->setMinimumWidth(14 * em);
    QWidget* top = makeSplitter(Qt::Horizontal, {{curves, 600}, {threshold, -26 * em}});
    QWidget* results =
        makeSplitter(Qt::Vertical, {{top, 430}, {makeRankingPanel(workspace.tuner()), 222}});
    QLabel* stale = named(makeLabel({}, "notice"), "outOfDate", {});
    stale->hide();
    setLayout(
        down({stale, {makeSplitter(Qt::Horizontal, {{models, -15 * em}, {results, 960}}), 1}}, 8));

    const auto follow = [&evaluation, stale] {
        showText(
            stale,
            evaluation.outOfDate()
                ? "These results are out of date: the data, its columns or the validation have "
                  "changed since they were made. Run again to renew them."
            : evaluation.superseded() ? "An earlier FraudLens made these results, and this one "
                                        "validates or fits their models "
                                        "otherwise. Saving a model validates it afresh."
                                      : "");
    };
    connect(&evaluation, &Evaluation::planChanged, this, follow);
    connect(&evaluation, &Evaluation::runningChanged, this, follow);
    connect(threshold, &ThresholdPanel::outcomeClicked, this, &EvaluatePage::outcomeClicked);
}

} // namespace fraudlens

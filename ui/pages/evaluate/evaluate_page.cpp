#include "ui/pages/evaluate/evaluate_page.h"

#include "ui/common/widgets.h"
#include "ui/pages/evaluate/curves_panel.h"
#include "ui/pages/evaluate/models_panel.h"
#include "ui/pages/evaluate/policy_panel.h"
#include "ui/pages/evaluate/ranking_panel.h"
#include "ui/pages/evaluate/rules_panel.h"
#include "ui/pages/evaluate/threshold_panel.h"
#include "ui/pages/parts/part_notice.h"
#include "ui/workspace/workspace.h"

#include <QTabBar>
#include <QTabWidget>
#include <algorithm>

namespace fraudlens {
namespace {

/// The ranking, and a tab for each kind of rule once there are any. A new rule brings its tab up.
QWidget* makeFigureTabs(Workspace& workspace) {
    auto* tabs = named(new QTabWidget, "figureTabs", "Models or rules");
    tabs->addTab(makeRankingPanel(workspace), "All models");
    tabs->addTab(makeRulesPanel(workspace), "Rules");
    tabs->addTab(makePolicyPanel(workspace), "Policy rules");
    tabs->tabBar()->hide();
    const auto follow = [tabs, &workspace,
                         known = std::make_shared<std::array<std::ptrdiff_t, 2>>()] {
        const std::array counts{std::ranges::count_if(workspace.evaluation().entries(),
                                                      isComparedRule, &ListedEntry::entry),
                                std::ssize(workspace.tuner().aim().rules)};
        for (int kind = 0; kind < std::ssize(counts); ++kind) {
            if (counts[kind] == 0 && tabs->currentIndex() == 1 + kind) {
                tabs->setCurrentIndex(0);
            }
            if (tabs->isTabVisible(1 + kind) != (counts[kind] > 0)) {
                tabs->setTabVisible(1 + kind, counts[kind] > 0);
            }
            if (counts[kind] > (*known)[kind]) {
                tabs->setCurrentIndex(1 + kind);
            }
        }
        tabs->tabBar()->setVisible(counts[0] + counts[1] > 0);
        *known = counts;
    };
    QObject::connect(&workspace.evaluation(), &Evaluation::entriesChanged, tabs, follow);
    QObject::connect(&workspace.tuner(), &Tuner::rulesChanged, tabs, follow);
    return tabs;
}

} // namespace

EvaluatePage::EvaluatePage(Workspace& workspace) {
    Evaluation& evaluation = workspace.evaluation();
    const int em = fontMetrics().height();
    auto* models = new ModelsPanel(workspace);
    QWidget* curves = makeCurvesPanel(workspace.tuner());
    auto* threshold = new ThresholdPanel(workspace.tuner());
    threshold->setMinimumWidth(26 * em);
    models->setMinimumWidth(14 * em);
    QWidget* top = makeSplitter(Qt::Horizontal, {{curves, 600}, {threshold, -28 * em}});
    QWidget* results = makeSplitter(Qt::Vertical, {{top, 430}, {makeFigureTabs(workspace), 222}});
    QLabel* stale = named(makeLabel({}, "notice"), "outOfDate", {});
    stale->hide();
    setLayout(down({makePartNotice(workspace),
                    stale,
                    {makeSplitter(Qt::Horizontal, {{models, -15 * em}, {results, 960}}), 1}},
                   8));

    const auto follow = [&evaluation, stale] {
        showText(stale, evaluation.outOfDate()
                            ? "These results are out of date, because the data, its columns or the "
                              "validation have changed. Run again to renew them."
                        : evaluation.superseded()
                            ? "These results come from an earlier FraudLens, whose methods "
                              "differed. Saving a model validates it again."
                            : "");
    };
    connect(&evaluation, &Evaluation::planChanged, this, follow);
    connect(&evaluation, &Evaluation::runningChanged, this, follow);
    connect(threshold, &ThresholdPanel::outcomeClicked, this, &EvaluatePage::outcomeClicked);
}

} // namespace fraudlens

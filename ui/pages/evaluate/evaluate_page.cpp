#include "ui/pages/evaluate/evaluate_page.h"

#include "ui/common/widgets.h"
#include "ui/pages/evaluate/curves_panel.h"
#include "ui/pages/evaluate/models_panel.h"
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

/// The ranking, and behind a second tab the rules, once there are any. A new rule brings it up.
QWidget* makeFigureTabs(Workspace& workspace) {
    auto* tabs = named(new QTabWidget, "figureTabs", "Models or rules");
    tabs->addTab(makeRankingPanel(workspace), "All models");
    const int rulesTab = tabs->addTab(makeRulesPanel(workspace), "Rules");
    tabs->tabBar()->hide();
    const Evaluation& evaluation = workspace.evaluation();
    QObject::connect(&evaluation, &Evaluation::entriesChanged, tabs,
                     [tabs, rulesTab, &evaluation, known = std::ptrdiff_t{0}]() mutable {
                         const std::ptrdiff_t rules = std::ranges::count_if(
                             evaluation.entries(), &Entry::isRule, &ListedEntry::entry);
                         tabs->tabBar()->setVisible(rules > 0);
                         if (rules == 0 || rules > known) {
                             tabs->setCurrentIndex(rules == 0 ? 0 : rulesTab);
                         }
                         known = rules;
                     });
    return tabs;
}

} // namespace

EvaluatePage::EvaluatePage(Workspace& workspace) {
    Evaluation& evaluation = workspace.evaluation();
    const int em = fontMetrics().height();
    auto* models = new ModelsPanel(workspace);
    QWidget* curves = makeCurvesPanel(workspace.tuner());
    auto* threshold = new ThresholdPanel(workspace.tuner());
    threshold->setMinimumWidth(24 * em);
    models->setMinimumWidth(14 * em);
    QWidget* top = makeSplitter(Qt::Horizontal, {{curves, 600}, {threshold, -26 * em}});
    QWidget* results = makeSplitter(Qt::Vertical, {{top, 430}, {makeFigureTabs(workspace), 222}});
    QLabel* stale = named(makeLabel({}, "notice"), "outOfDate", {});
    stale->hide();
    setLayout(down({makePartNotice(workspace),
                    stale,
                    {makeSplitter(Qt::Horizontal, {{models, -15 * em}, {results, 960}}), 1}},
                   8));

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

#include "ui/pages/explore/explore_page.h"

#include "core/present/data_words.h"
#include "ui/common/colours.h"
#include "ui/common/table_views.h"
#include "ui/pages/evaluate/each_class_dialog.h"
#include "ui/pages/explore/columns_dialog.h"
#include "ui/pages/explore/feature_dialog.h"
#include "ui/pages/explore/feature_grid.h"
#include "ui/pages/explore/findings_list.h"
#include "ui/pages/explore/second_file_dialog.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/pages/parts/rows_view.h"
#include "ui/plots/data_plots.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QTabWidget>
#include <algorithm>

namespace fraudlens {

ExplorePage::ExplorePage(Workspace& workspace)
    : workspace_(workspace), headline_(named(makeLabel({}, "headline"), "headline", {})),
      roles_(makeLabel({}, "muted")),
      classPrompt_(makePane(across(
          {makeCaption("Look for", "heading"), makePositivePicker(workspace),
           makeButton("exploreEveryClass", "Every class…", "Validate each class against the rest.",
                      [this] { showEachClass(this, workspace_); })}))),
      balance_(new ChartView("balance")),
      amounts_(named(new GridTable, "amounts", "Amounts",
                     "The amounts of all rows and of each class; std divides by n − 1.")),
      overTime_(new ChartView("overTime")), key_(makeCaption({}, "muted")),
      order_(named(new QComboBox, "order", "Sort the features")), grid_(new FeatureGrid),
      rows_(new RowsView(workspace, "allRows")) {
    QPushButton* columns =
        makeButton("showColumns", "&Columns…", "See and change each column's kind and role.",
                   [this] { showColumns(this, workspace_); });
    QPushButton* labels =
        makeButton("labelsFromList", "&Labels from a list…",
                   "Make the rows positive that another file names, such as a list of chargebacks.",
                   [this] { askForSecondFile(this, workspace_, Addition::Kind::Positives); });
    connect(&workspace, &Workspace::dataChanged, labels, [this, labels] {
        labels->setVisible(!workspace_.open()->roles.label ||
                           workspace_.open()->roles.labelIsDoubtful);
    });
    QPushButton* next = makeButton(
        "next", "Compare models", "Go on to Evaluate.", [this] { emit nextRequested(); },
        "primary");
    summary_ = makeSummaryCards();
    QBoxLayout* titles = down({headline_, roles_});
    titles->setSpacing(0);
    setLayout(down({across({{titles, 1}, classPrompt_, labels, columns, next}),
                    makeFindingsList(workspace),
                    summary_,
                    {makeTabs(), 1}},
                   8));

    connect(&workspace, &Workspace::dataChanged, this, &ExplorePage::refresh);
    connect(&workspace, &Workspace::dataChanged, next, [this, next] {
        const OpenData& open = *workspace_.open();
        next->setText(open.data->hasLabel() || open.roles.classes.size() > 1 ? "Compare models"
                                                                             : "Find unusual rows");
    });
    connect(order_, &QComboBox::activated, this, &ExplorePage::refreshFeatures);
    connect(grid_, &FeatureGrid::featureChosen, this,
            [this](std::size_t feature) { showFeature(this, workspace_, feature); });
    connect(rows_, &RowsView::rowActivated, this, &ExplorePage::rowActivated);
}

QWidget* ExplorePage::makeSummaryCards() {
    balance_->setMinimumHeight(3 * fontMetrics().height());
    amounts_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    return makePane(across({{makeChartCard(balance_, "Class balance"), 6},
                            {makeCard(down({makeCaption("Amount", "heading"), {amounts_, 1}})), 12},
                            {makeChartCard(overTime_, "Over time"), 7}}));
}

QWidget* ExplorePage::makeTabs() {
    order_->addItems({"Best separation first", "In file order", "By name"});
    key_->setTextFormat(Qt::RichText);
    auto* tabs = named(new QTabWidget, "exploreTabs", "Features or rows");
    tabs->addTab(grid_, "Features");
    tabs->addTab(rows_, "Rows");
    QWidget* corner = makePane(across({key_, order_}));
    tabs->setCornerWidget(corner);
    connect(tabs, &QTabWidget::currentChanged, corner,
            [corner](int tab) { corner->setVisible(tab == 0); });
    return makeCard(down({tabs}));
}

void ExplorePage::refresh() {
    const OpenData& open = *workspace_.open();
    const Dataset& dataset = *open.data;
    headline_->setText(qs(dataHeadline(dataset)));
    roles_->setText(qs(rolesLine(open)));
    classPrompt_->setVisible(open.roles.classes.size() > 2 ||
                             (open.roles.classes.size() == 2 && !dataset.hasLabel()));
    const auto swatch = [](const QColor& colour, const std::string& name) {
        return "<span style='color:" + colour.name() + "'>■</span> " +
               qs(name).left(30).toHtmlEscaped() + " &nbsp; ";
    };
    key_->setText(
        dataset.hasLabel()
            ? swatch(negativeColour, dataset.wording.negatives) +
                  swatch(positiveColour, dataset.wording.positives) +
                  (std::ranges::any_of(open.overview.facets,
                                       [](const auto& feature) { return !feature.bars.empty(); })
                       ? "histograms scale each to its own total; bars show the rate &nbsp;"
                       : "each scaled to its own total &nbsp;")
            : "");
    refreshSummary();
    refreshFeatures();
    if (rows_->model().list().table != dataset.table) {
        rows_->clear();
        rows_->model().setRows([table = dataset.table] { return listOf(table); });
    }
}

void ExplorePage::refreshSummary() {
    const OpenData& open = *workspace_.open();
    const bool labelled = open.data->hasLabel();
    const bool timed = open.overview.overTime && !open.overview.overTime->edges.empty();
    const bool amounts = open.overview.amounts.has_value();
    labelled ? balance_->setChart(balancePlot(open)) : balance_->setHint({});
    timed ? overTime_->setChart(overTimePlot(open)) : overTime_->setHint({});
    amounts_->setGrid(amountGrid(open));
    balance_->parentWidget()->setVisible(labelled);
    amounts_->parentWidget()->setVisible(amounts);
    overTime_->parentWidget()->setVisible(timed);
    summary_->setVisible(labelled || amounts || timed);
    summary_->setFixedHeight((amounts || timed ? 10 : 6) * fontMetrics().height());
}

void ExplorePage::refreshFeatures() {
    grid_->setFeatures(workspace_.open(), static_cast<FeatureGrid::Order>(order_->currentIndex()));
}

} // namespace fraudlens

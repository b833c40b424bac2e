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
      noAmounts_(makeHint()), overTime_(new ChartView("overTime")), key_(makeCaption({}, "muted")),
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
    QBoxLayout* titles = down({headline_, roles_});
    titles->setSpacing(0);
    setLayout(down({across({{titles, 1}, classPrompt_, labels, columns, next}),
                    makeFindingsList(workspace),
                    {makeSummaryCards(), 2},
                    {makeTabs(), 7}},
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

QLayout* ExplorePage::makeSummaryCards() {
    balance_->setMinimumHeight(7 * fontMetrics().height());
    amounts_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    return across(
        {{makeChartCard(balance_, "Class balance"), 6},
         {makeCard(down({makeCaption("Amount", "heading"), {amounts_, 1}, {noAmounts_, 1}})), 12},
         {makeChartCard(overTime_, "Over time"), 7}});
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
                  (std::ranges::any_of(open.overview.features,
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
    if (open.data->hasLabel()) {
        balance_->setChart(balancePlot(open));
    } else {
        balance_->setHint(open.roles.classes.size() > 1
                              ? "Pick the class to look for, above."
                              : "There are no two classes. Choose the label under Columns.");
    }
    amounts_->setGrid(amountGrid(open));
    amounts_->setVisible(open.overview.amounts.has_value());
    noAmounts_->setVisible(!open.overview.amounts);
    noAmounts_->setText(
        open.data->currencies
            ? "The amounts are in several currencies. State their rates under Columns to add them "
              "up."
            : "No amount column was found. If there is one, choose it under Columns.");
    if (open.overview.overTime && !open.overview.overTime->edges.empty()) {
        overTime_->setChart(overTimePlot(open));
    } else {
        overTime_->setHint("No time column was found. If there is one, choose it under Columns.");
    }
}

void ExplorePage::refreshFeatures() {
    grid_->setFeatures(workspace_.open(), static_cast<FeatureGrid::Order>(order_->currentIndex()));
}

} // namespace fraudlens

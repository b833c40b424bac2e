#include "ui/pages/explore/explore_page.h"

#include "core/explore/rings.h"
#include "core/present/data_words.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/each_class_dialog.h"
#include "ui/pages/explore/columns_dialog.h"
#include "ui/pages/explore/correlations_tab.h"
#include "ui/pages/explore/features_tab.h"
#include "ui/pages/explore/findings_list.h"
#include "ui/pages/explore/groups_tab.h"
#include "ui/pages/explore/new_column_dialog.h"
#include "ui/pages/explore/pair_tab.h"
#include "ui/pages/explore/rings_tab.h"
#include "ui/pages/explore/row_dialog.h"
#include "ui/pages/explore/second_file_dialog.h"
#include "ui/pages/explore/selection_bar.h"
#include "ui/pages/explore/summary_panel.h"
#include "ui/pages/parts/part_notice.h"
#include "ui/pages/parts/rows_view.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QTabWidget>

namespace fraudlens {
namespace {

class SelectedRowsTab : public LinkedView {
public:
    explicit SelectedRowsTab(Workspace& workspace)
        : LinkedView(workspace), rows_(new RowsView(workspace, "allRows")) {
        setLayout(down({rows_}));
    }

    [[nodiscard]] RowsView* rows() const { return rows_; }

private:
    void startOver() override {
        if (rows_->model().list().table != open().data->table) {
            rows_->clear();
        }
    }

    void follow() override {
        rows_->model().setRows([data = open().data, selected = exploration().selected()] {
            return RowList{.table = data->table, .rows = selected->rows().rows(), .data = data};
        });
    }

    RowsView* rows_;
};

} // namespace

ExplorePage::ExplorePage(Workspace& workspace) : workspace_(workspace) {
    auto* selection = new SelectionBar(workspace);
    connect(selection, &SelectionBar::comparisonStarted, this, &ExplorePage::nextRequested);
    const int line = fontMetrics().height();
    setLayout(down({makeHeader(),
                    makePartNotice(workspace),
                    makeFindingsList(workspace),
                    selection,
                    {makeSplitter(Qt::Horizontal, {{makeTabs(), 52 * line},
                                                   {makeSummaryPanel(workspace), 19 * line}}),
                     1}},
                   8));
}

QLayout* ExplorePage::makeHeader() {
    QLabel* headline = named(makeLabel({}, "headline"), "headline", {});
    QLabel* roles = makeLabel({}, "muted");
    QWidget* classPrompt = makePane(across(
        {makeCaption("Look for", "heading"), makePositivePicker(workspace_),
         makeButton("exploreEveryClass", "Every class…", "Validate each class against the rest.",
                    [this] { showEachClass(this, workspace_); })}));
    QPushButton* columns =
        makeButton("showColumns", "&Columns…", "See and change each column's kind and role.",
                   [this] { showColumns(this, workspace_); });
    QPushButton* labels =
        makeButton("labelsFromList", "&Labels from a list…",
                   "Take the labels from another file, such as a list of chargebacks.",
                   [this] { askForSecondFile(this, workspace_, Addition::Kind::Positives); });
    QPushButton* newColumn =
        makeButton("newColumn", "&New column…",
                   "Work out a column from others, such as amount / credit_limit.",
                   [this] { askForNewColumn(this, workspace_); });
    QPushButton* next = makeButton(
        "next", "Compare models", "Go on to Evaluate.", [this] { emit nextRequested(); },
        "primary");
    connect(&workspace_, &Workspace::dataChanged, this, [=, this] {
        const OpenData& open = *workspace_.open();
        const std::size_t classes = open.roles.classes.size();
        headline->setText(qs(dataHeadline(*open.data)));
        roles->setText(qs(rolesLine(open)));
        classPrompt->setVisible(classes > 2 || (classes == 2 && !open.data->hasLabel()));

        labels->setVisible(!open.roles.label || open.roles.labelIsDoubtful);
        next->setText(open.data->hasLabel() || classes > 1 ? "Compare models"
                                                           : "Find unusual rows");
    });
    QBoxLayout* titles = down({headline, roles});
    titles->setSpacing(0);
    return across({{titles, 1}, classPrompt, labels, newColumn, columns, next});
}

QWidget* ExplorePage::makeTabs() {
    auto* tabs = named(new QTabWidget, "exploreTabs", "Ways to look at the rows");
    auto* pair = new PairTab(workspace_);
    auto* correlations = new CorrelationsTab(workspace_);
    auto* rows = new SelectedRowsTab(workspace_);
    tabs->addTab(makeFeaturesTab(workspace_), "Features");
    tabs->addTab(pair, "Two columns");
    tabs->addTab(correlations, "Correlations");
    tabs->addTab(makeGroupsTab(workspace_), "Groups");
    const int rings = tabs->addTab(makeRingsTab(workspace_), "Rings");
    tabs->addTab(rows, "Rows");
    connect(&workspace_, &Workspace::dataChanged, tabs, [this, tabs, rings] {
        tabs->setTabVisible(rings, ringColumns(*workspace_.open()->data).size() > 1);
    });
    connect(correlations, &CorrelationsTab::pairChosen, pair, [tabs, pair](FacetPair chosen) {
        tabs->setCurrentWidget(pair);
        pair->showPair(chosen);
    });
    connect(&workspace_.exploration(), &Exploration::columnWanted, tabs,
            [tabs] { tabs->setCurrentIndex(0); });
    connect(pair, &PairTab::rowClicked, this, &ExplorePage::openRow);
    connect(rows->rows(), &RowsView::rowActivated, this, [this](Row row) {
        if (workspace_.explainer().entry() != nullptr) {
            emit reasonsRequested(row);
        } else {
            openRow(row);
        }
    });
    return makeCard(down({tabs}));
}

void ExplorePage::openRow(Row row) {
    showRow(this, workspace_, row, [this, row] { emit reasonsRequested(row); });
}

} // namespace fraudlens

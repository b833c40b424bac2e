#include "ui/pages/explain/learned_tab.h"

#include "ui/common/table_views.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/data_plots.h"
#include "ui/plots/explain_plots.h"
#include "ui/workspace/workspace.h"

#include <QApplication>
#include <QClipboard>

namespace fraudlens {
namespace {

class LearnedTab : public QWidget {
public:
    explicit LearnedTab(Workspace& workspace) : workspace_(workspace) {
        copyButtons_ = makePane(
            across({makeButton("copyRules", "Copy as text", {}, [this] { copy(learned_.text); }),
                    makeButton("copySql", "Copy as SQL",
                               "A DuckDB query that scores the table \"transactions\" and alerts "
                               "at this threshold.",
                               [this] { workspace_.copySql(); }),
                    Stretch()}));
        tableCard_ = makeCard(down({sentence_, copyButtons_, {table_, 1}, {foundPane_, 1}}));
        for (const auto chosen : {&QTableView::clicked, &QTableView::activated}) {
            connect(found_, chosen, this, [this](const QModelIndex& index) {
                workspace_.exploreColumn(learned_.found.at(index.row()));
            });
        }
        treeCard_ = makeChartCard(tree_, "Tree");
        treeCard_->layout()->addWidget(treeNote_);
        sideCard_ = makeChartCard(side_, "Reasons");
        sideCard_->layout()->addWidget(sideNote_);
        setLayout(down({makeSplitter(Qt::Horizontal,
                                     {{tableCard_, 640}, {treeCard_, 700}, {sideCard_, 500}})}));
        connect(&workspace.explainer(), &Explainer::learned, this, &LearnedTab::showLearned);
        connect(&workspace.explainer(), &Explainer::subjectChanged, this, [this] {
            showLearned({.sentence = "Fitting on all rows…"});
            if (isVisible()) {
                ask();
            }
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { ask(); }

private:
    void ask() {
        const Entry* entry = workspace_.explainer().entry();
        if (entry != nullptr && canShowLearned(*entry) && learned_.table.empty() &&
            !learned_.reasons) {
            workspace_.explainer().learn();
        }
    }

    void copy(const std::string& text) {
        QApplication::clipboard()->setText(qs(text));
        emit workspace_.activities().notice("Copied.");
    }

    void showLearned(const Learned& learned) {
        learned_ = learned;
        showText(sentence_, qs(learned.sentence));
        table_->setGrid(learned.table);
        Grid found{{"Features that it found"}};
        for (const NewColumn& column : learned.found) {
            found.push_back({column.name});
        }
        found_->setGrid(found);
        foundPane_->setVisible(!learned.found.empty());
        copyButtons_->setVisible(!learned.text.empty());
        tableCard_->setVisible(learned.tree.empty());
        treeCard_->setVisible(!learned.tree.empty());
        sideCard_->setVisible(learned.votes || learned.reasons);
        const Entry* entry = workspace_.explainer().entry();
        if (entry == nullptr) {
            return;
        }
        const Dataset& dataset = *workspace_.open()->data;
        if (learned.votes) {
            side_->setChart(histogramPlot(*learned.votes, "Votes that a row gets", dataset));
        }
        if (!learned.tree.empty()) {
            tree_->setChart(treePlot(learned, *entry, dataset.wording));
            treeNote_->setText(qs(learned.sentence));
        }
        showText(sideNote_, learned.reasons ? qs(reasonCaption(*learned.reasons, dataset.wording))
                                            : QString());
        if (learned.reasons) {
            side_->setChart(reasonSummaryPlot(*learned.reasons, *entry, dataset.wording));
            if (learned.table.empty()) {
                table_->setGrid(reasonGrid(*learned.reasons, dataset.wording));
            }
        }
    }

    Workspace& workspace_;
    Learned learned_;
    QLabel* sentence_ = makeLabel();
    GridTable* table_ = named(new GridTable, "learned", "What the model learned");
    GridTable* found_ = named(new GridTable, "foundFeatures", "The features that it found");
    QWidget* foundPane_ =
        makePane(down({{found_, 1}, makeLabel("Click one to look at it under Explore.", "muted")}));
    ChartView* tree_ = new ChartView("tree");
    QLabel* treeNote_ = makeLabel({}, "muted");
    ChartView* side_ = new ChartView("learnedChart"); ///< The votes, or the summary of reasons.
    QLabel* sideNote_ = makeLabel({}, "muted");
    QWidget* copyButtons_;
    QWidget* tableCard_;
    QWidget* treeCard_;
    QWidget* sideCard_;
};

} // namespace

QWidget* makeLearnedTab(Workspace& workspace) {
    return new LearnedTab(workspace);
}

} // namespace fraudlens

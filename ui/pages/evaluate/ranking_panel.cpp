#include "ui/pages/evaluate/ranking_panel.h"

#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "ui/common/colours.h"
#include "ui/common/table_views.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/result_plots.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStandardItemModel>

namespace fraudlens {
namespace {

class RankingPanel : public QWidget {
public:
    explicit RankingPanel(Workspace& workspace)
        : tuner_(workspace.tuner()), evaluation_(workspace.evaluation()) {
        table_->setSelectionMode(QTableView::SingleSelection);
        table_->setIconSize({10, 10});
        rankBy_->addItems({"Rank by AP", "Rank by the goal"});
        QWidget* tableCard =
            makeCard(down({{table_, 1}, {hint_, 1}, across({{ties_, 1}, training_, rankBy_})}));
        setLayout(down({makeSplitter(
            Qt::Horizontal, {{tableCard, 700},
                             {makeChartCard(boxes_, "Average precision over the folds"), 265}})}));

        connect(&tuner_, &Tuner::comparisonChanged, this, &RankingPanel::refresh);
        connect(rankBy_, &QComboBox::activated, this,
                [this](int by) { tuner_.setRankBy(static_cast<RankBy>(by)); });
        connect(table_->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int column) {
            const QString title = table_->items().horizontalHeaderItem(column)->text();
            if (column == 1) {
                tuner_.setRankBy(RankBy::AveragePrecision);
            } else if (title == qs(tuner_.comparison()->aim.goal.spec->merit.name)) {
                tuner_.setRankBy(RankBy::Goal);
            }
        });
        disconnect(table_->horizontalHeader(), &QHeaderView::sectionPressed, table_, nullptr);
        const auto select = [this](const QModelIndex& index) {
            if (!refreshing_ && index.isValid()) {
                tuner_.select(std::string(tuner_.placings()[index.row()].standing->id()));
            }
        };
        connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, select);
        connect(table_, &QTableView::clicked, this, select);
        refresh();
    }

private:
    void refresh() {
        const std::span<const Placing> placings = tuner_.placings();
        const QScopedValueRollback guard(refreshing_, true);
        table_->setVisible(!placings.empty());
        rankBy_->setVisible(!placings.empty());
        training_->setVisible(!placings.empty() && evaluation_.canScoreTrainingRows());
        hint_->setVisible(placings.empty());
        if (placings.empty()) {
            ties_->clear();
            table_->setGrid({});
            boxes_->setHint("How much each model's AP varies from fold to fold appears here.");
            return;
        }
        const Comparison& comparison = *tuner_.comparison();
        ties_->setText(
            qs(additionsSentence(comparison) + " " + tiesSentence(placings, tuner_.rankBy()))
                .trimmed());
        const std::vector<ListedEntry>& entries = evaluation_.entries();
        rankBy_->setCurrentIndex(static_cast<int>(tuner_.rankBy()));
        const Grid grid = comparisonGrid(comparison, placings);
        table_->setGrid(grid);
        QStandardItemModel& items = table_->items();
        const std::vector<std::string> help = comparisonHelp(comparison);
        for (int column = 0; column < items.columnCount(); ++column) {
            items.horizontalHeaderItem(column)->setToolTip(plainTip(qs(help[column])));
        }
        for (int row = 0; row < items.rowCount(); ++row) {
            const Standing& standing = *placings[row].standing;
            items.item(row)->setData(entryLook(entries, standing.id()).colour, Qt::DecorationRole);
            items.item(row, items.columnCount() - 1)
                ->setToolTip(plainTip(qs(standing.result.failure)));
            if (&standing == tuner_.chosen()) {
                table_->selectRow(row);
            }
        }
        table_->fitColumns();
        boxes_->setChart(boxPlot(comparison, placings, entries));
    }

    Tuner& tuner_;
    Evaluation& evaluation_;
    bool refreshing_ = false;
    GridTable* table_ = named(new GridTable, "ranking", "Model results");
    QLabel* hint_ = makeHint("Each model's figures appear here as its folds end.");
    QLabel* ties_ = named(makeLabel({}, "muted"), "ties", {});
    QPushButton* training_ = makeButton(
        "trainingAp", "Add training AP",
        "Fit the models again and score the rows that they learned from, to see overfitting.",
        [this] { evaluation_.scoreTrainingRows(); }, "link");
    QComboBox* rankBy_ =
        named(new QComboBox, "rankBy", "Rank the models",
              "By the goal: ranks the models by how well they meet it on held-out rows.");
    ChartView* boxes_ = new ChartView("boxes");
};

} // namespace

QWidget* makeRankingPanel(Workspace& workspace) {
    return new RankingPanel(workspace);
}

} // namespace fraudlens

#include "ui/pages/explain/learned_tab.h"

#include "ui/common/table_views.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/data_plots.h"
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
        votesCard_ = makeChartCard(votes_, "Votes");
        setLayout(down({makeSplitter(
            Qt::Horizontal,
            {{makeCard(down({sentence_, copyButtons_, {table_, 1}})), 640}, {votesCard_, 540}})}));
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
        if (entry != nullptr && canShowLearned(*entry) && learned_.table.empty()) {
            workspace_.explainer().learn();
        }
    }

    void copy(const std::string& text) {
        QApplication::clipboard()->setText(qs(text));
        emit workspace_.activities().notice("Copied.");
    }

    void showLearned(const Learned& learned) {
        learned_ = learned;
        sentence_->setText(qs(learned.sentence));
        table_->setGrid(learned.table);
        copyButtons_->setVisible(!learned.text.empty());
        votesCard_->setVisible(learned.votes.has_value());
        if (learned.votes) {
            votes_->setChart(
                histogramPlot(*learned.votes, "Votes that a row gets", *workspace_.open()->data));
        }
    }

    Workspace& workspace_;
    Learned learned_;
    QLabel* sentence_ = makeLabel();
    GridTable* table_ = named(new GridTable, "learned", "What the model learned");
    ChartView* votes_ = new ChartView("votes");
    QWidget* copyButtons_;
    QWidget* votesCard_;
};

} // namespace

QWidget* makeLearnedTab(Workspace& workspace) {
    return new LearnedTab(workspace);
}

} // namespace fraudlens

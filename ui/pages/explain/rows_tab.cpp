#include "ui/pages/explain/rows_tab.h"

#include "ui/common/widgets.h"
#include "ui/pages/explain/reasons_panel.h"
#include "ui/pages/parts/outcomes.h"
#include "ui/pages/parts/rows_view.h"
#include "ui/workspace/workspace.h"

namespace fraudlens {

RowsTab::RowsTab(Workspace& workspace) : workspace_(workspace) {
    QBoxLayout* buttons = across({});
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        const OutcomeCell& cell = outcomeCells[place];
        cells_[place] = makeButton(
            cell.id, cell.name, cell.help, [this, outcome = cell.outcome] { showOutcome(outcome); },
            "cell");
        cells_[place]->setCheckable(true);
        buttons->addWidget(cells_[place]);
    }
    all_ = makeButton(
        "everyRow", "All rows", "Every row of the file, tested or not.",
        [this] { choose({}, false); }, "cell");
    all_->setCheckable(true);
    costliest_ = makeButton(
        "costliest", "Costliest misses", "The missed rows, the largest amount first.",
        [this] { choose(Outcome::Missed, true); }, "link");
    buttons->addLayout(across({all_, Stretch(), costliest_}), 1);
    choices_ = makePane(buttons);
    rows_ = new RowsView(workspace, "listedRows");
    reasons_ = new ReasonsPanel(workspace);
    setLayout(down({makeSplitter(
        Qt::Horizontal, {{makeCard(down({choices_, {rows_, 1}})), 700}, {reasons_, 480}})}));

    connect(rows_, &RowsView::rowChosen, reasons_, &ReasonsPanel::showRow);
    connect(rows_, &RowsView::emptied, reasons_,
            [this] { reasons_->showHint("Select a row to see why it got its score."); });
    connect(&workspace.tuner(), &Tuner::thresholdChanged, this, &RowsTab::refresh);
    connect(&workspace.explainer(), &Explainer::subjectChanged, this, [this] {
        rows_->clear();
        rows_->setLeadingColumn(workspace_.open()->roles.amount);
        listed_ = {};
        choose(outcome_, false);
    });
}

void RowsTab::showOutcome(Outcome outcome) {
    choose(outcome, false);
}

void RowsTab::showRow(Row row) {
    choose({}, false);
    rows_->pick(row);
}

void RowsTab::choose(std::optional<Outcome> outcome, bool costliestFirst) {
    outcome_ = outcome;
    const bool scored = outcome || workspace_.explainer().unusual() != nullptr;
    rows_->model().setOrder(
        costliestFirst ? RowOrder{RowOrder::Key::Column, *workspace_.open()->roles.amount, true}
        : scored       ? RowOrder{RowOrder::Key::Score, 0, true}
                       : RowOrder());
    refresh();
}

void RowsTab::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RowsTab::refresh() {
    const Explainer& explainer = workspace_.explainer();
    const Tuner& tuner = workspace_.tuner();
    choices_->setVisible(explainer.unusual() == nullptr);
    if (!isVisible()) {
        return;
    }
    if (const auto& unusual = explainer.unusual()) {
        if (std::exchange(std::get<0>(listed_), unusual.get()) != unusual.get()) {
            rows_->model().setRows([unusual] { return unusual->ranked; });
        }
        return;
    }
    if (explainer.entry() == nullptr || tuner.chosen() == nullptr) {
        return;
    }
    const std::shared_ptr<const Dataset> dataset = workspace_.open()->data;
    const std::shared_ptr<const TestedRows> tested = tuner.chosen()->tuning->tested;
    const double threshold = tuner.threshold();
    // The rows themselves, whatever they weigh.
    const Confusion counts = tested->curve.at(threshold).counts;
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        cells_[place]->setText(outcomeText(outcomeCells[place], counts));
        cells_[place]->setChecked(outcome_ == outcomeCells[place].outcome);
    }
    all_->setChecked(!outcome_);
    costliest_->setVisible(!dataset->amounts.empty());
    if (const decltype(listed_) now{tested.get(), outcome_ ? threshold : 0, outcome_};
        std::exchange(listed_, now) != now) {
        rows_->model().setRows([dataset, tested, threshold, outcome = outcome_] {
            return outcome ? listOf(dataset->table,
                                    rowsWithOutcome(*dataset, *tested, threshold, *outcome))
                           : listOf(dataset->table);
        });
    }
}

} // namespace fraudlens

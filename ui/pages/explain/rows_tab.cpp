#include "ui/pages/explain/rows_tab.h"

#include "ui/common/widgets.h"
#include "ui/pages/explain/reasons_panel.h"
#include "ui/pages/parts/rows_view.h"
#include "ui/workspace/workspace.h"

namespace fraudlens {

RowsTab::RowsTab(Workspace& workspace)
    : workspace_(workspace), segmentChip_(makeButton(
                                 "segmentChip", {}, "List the rows of every segment again.",
                                 [this] { showSegment(nullptr, 0, outcome_); }, "link")),
      countJob_(workspace.activities()) {
    segmentChip_->hide();
    QBoxLayout* buttons = across({});
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        const OutcomeCell& cell = outcomeCells[place];
        cells_[place] = makeButton(
            cell.id, cell.name, cell.help, [this, outcome = cell.outcome] { showOutcome(outcome); },
            "cell");
        cells_[place]->setCheckable(true);
        cells_[place]->setHidden(!cell.isShown(false));
        buttons->addWidget(cells_[place]);
    }
    all_ = makeButton(
        "everyRow", "All rows", "Every row of the file, tested or not.",
        [this] { choose({}, false); }, "cell");
    all_->setCheckable(true);
    costliest_ = makeButton(
        "costliest", "Costliest misses", "The missed rows, the largest amount first.",
        [this] { choose(Outcome::Missed, true); }, "link");
    buttons->addLayout(across({all_, Stretch(), segmentChip_, costliest_}), 1);
    choices_ = makePane(buttons);
    rows_ = new RowsView(workspace, "listedRows");
    reasons_ = new ReasonsPanel(workspace);
    setLayout(down({makeSplitter(
        Qt::Horizontal, {{makeCard(down({choices_, {rows_, 1}})), 700}, {reasons_, 480}})}));

    connect(rows_, &RowsView::rowChosen, reasons_, &ReasonsPanel::showRow);
    connect(rows_, &RowsView::emptied, reasons_,
            [this] { reasons_->showHint("Select a row to see why it got its score."); });
    connect(rows_, &RowsView::filterChanged, this, &RowsTab::refresh);
    connect(&workspace.tuner(), &Tuner::thresholdChanged, this, &RowsTab::refresh);
    connect(&workspace.explainer(), &Explainer::subjectChanged, this, [this] {
        rows_->clear();
        const OpenData& open = *workspace_.open();
        const auto nameOf = [&](std::optional<std::size_t> column) {
            return column ? open.table().columns[*column].name : "";
        };
        rows_->setLeadingColumns({nameOf(open.roles.group), nameOf(open.roles.amount)});
        showSegment(nullptr, 0, outcome_);
    });
}

void RowsTab::showOutcome(Outcome outcome) {
    choose(outcome, false);
}

void RowsTab::showSegment(const std::shared_ptr<const Segments>& segments, std::uint32_t place,
                          std::optional<Outcome> outcome) {
    segments_ = segments;
    segment_ = place;
    segmentChip_->setText(segments ? withoutMnemonic(qs(segments->names[place]).left(24)) + " ×"
                                   : QString());
    segmentChip_->setVisible(segments != nullptr);
    listed_ = {};
    choose(outcome, false);
}

void RowsTab::showCounts(const Confusion& counts) {
    const Tuner& tuner = workspace_.tuner();
    const bool withBlocks = tuner.chosen() != nullptr && hasBlocks(tuner.aim(), tuner.policy());
    const Wording& words = workspace_.open()->data->wording;
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        const OutcomeCell& cell = outcomeCells[place];
        const bool positive = isOfPositives(cell.outcome);
        QString text = outcomeText(cell, counts);
        if (withBlocks) {
            text +=
                "\n" + withoutMnemonic(qs(positive ? words.positives : words.negatives).left(14));
        }
        if (!positive && counts.negativeWeight != 1) {
            text += qs("\n" + formatCount(countOf(cell.outcome, counts) / counts.negativeWeight) +
                       " in the file");
        }
        cells_[place]->setText(text);
        cells_[place]->setChecked(outcome_ == cell.outcome);
        cells_[place]->setVisible(cell.isShown(withBlocks) || outcome_ == cell.outcome);
    }
}

void RowsTab::showRow(Row row) {
    showSegment(nullptr, 0, {});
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
            rows_->model().setRows([unusual] { return unusual->ranked; }, explainer.reasoner());
        }
        return;
    }
    if (explainer.entry() == nullptr || tuner.chosen() == nullptr) {
        return;
    }
    const std::shared_ptr<const Dataset> dataset = workspace_.open()->data;
    const std::shared_ptr<const Tuning> tuning = tuner.chosen()->tuning;
    const Policy policy = tuner.policy();
    const auto list = [=, segments = segments_,
                       segment = segment_](std::optional<Outcome> outcome) {
        const RowList all = listOf(dataset, *tuning, policy, outcome);
        return segments ? rowsInSegment(all, *segments, segment) : all;
    };
    if (const std::string filter = rows_->model().filter(); filter.empty() && !segments_) {
        countJob_.cancel();
        showCounts(tuning->withRules.countsUnder(policy));
    } else {
        countJob_.start(
            {},
            [=](const BackgroundJob::Context& job) {
                return countsOf(
                    arrange(list({}), filter, {RowOrder::Key::Score, 0, true}, job.stop), *tuning,
                    policy);
            },
            [this](const Confusion& counts) { showCounts(counts); },
            [this](const std::exception&) { showCounts({}); });
    }
    all_->setChecked(!outcome_);
    costliest_->setVisible(!dataset->amounts.empty());
    if (const decltype(listed_) now{
            tuning->rulings.empty() ? static_cast<const void*>(tuning->tested.get()) : tuning.get(),
            outcome_ ? policy : Policy(), outcome_};
        std::exchange(listed_, now) != now) {
        rows_->model().setRows([list, outcome = outcome_] { return list(outcome); },
                               explainer.reasoner());
    }
}

} // namespace fraudlens

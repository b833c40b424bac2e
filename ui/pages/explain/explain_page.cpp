#include "ui/pages/explain/explain_page.h"

#include "ui/common/widgets.h"
#include "ui/pages/explain/drivers_tab.h"
#include "ui/pages/explain/learned_tab.h"
#include "ui/pages/explain/rows_tab.h"
#include "ui/pages/explain/segments_tab.h"
#include "ui/pages/parts/threshold_control.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QTabWidget>

namespace fraudlens {

ExplainPage::ExplainPage(Workspace& workspace)
    : workspace_(workspace), model_(named(new QComboBox, "explainedModel", "Model")),
      header_(makePane(across({makeCaption("Model", "heading"),
                               model_,
                               makeCaption("    Threshold", "heading"),
                               {makeThresholdSlider(workspace.tuner()), 1},
                               makeThresholdBox(workspace.tuner()),
                               makeThresholdBox(workspace.tuner(), Handle::Block)}))),
      unusualNote_(makeLabel(
          "With no label to learn from, an isolation forest ranks the rows by how unusual they "
          "are. Unusual does not mean wrong.",
          "notice")),
      hint_(makeHint()), tabs_(named(new QTabWidget, "explainTabs", "What to explain")),
      rows_(new RowsTab(workspace)) {
    model_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    tabs_->addTab(rows_, "Rows and reasons");
    tabs_->addTab(makeDriversTab(workspace), "What drives it");
    tabs_->addTab(makeLearnedTab(workspace), "What it learned");
    auto* segments = new SegmentsTab(workspace);
    tabs_->addTab(segments, "Where it works");
    connect(segments, &SegmentsTab::segmentChosen, this,
            [this](const auto& all, std::uint32_t place, std::optional<Outcome> outcome) {
                tabs_->setCurrentWidget(rows_);
                rows_->showSegment(all, place, outcome);
            });
    setLayout(down({header_, unusualNote_, {tabs_, 1}, {hint_, 1}}, 8));

    connect(&workspace.explainer(), &Explainer::subjectChanged, this, &ExplainPage::refresh);
    connect(&workspace.tuner(), &Tuner::comparisonChanged, this, &ExplainPage::refresh);
    connect(model_, &QComboBox::activated, this,
            [this] { workspace_.tuner().select(model_->currentData().toString().toStdString()); });
}

void ExplainPage::showOutcome(Outcome outcome) {
    tabs_->setCurrentWidget(rows_);
    rows_->showOutcome(outcome);
}

void ExplainPage::showRow(Row row) {
    tabs_->setCurrentWidget(rows_);
    rows_->showRow(row);
}

void ExplainPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ExplainPage::refresh() {
    Explainer& explainer = workspace_.explainer();
    const Entry* entry = explainer.entry();
    const bool unlabelled = workspace_.open() && !workspace_.open()->data->hasLabel();
    const bool ready = entry != nullptr || explainer.unusual();
    header_->setVisible(!unlabelled && !workspace_.evaluation().outOfDate());
    unusualNote_->setVisible(unlabelled);
    tabs_->setVisible(ready);
    hint_->setVisible(!ready);
    hint_->setText(unlabelled ? "The most unusual rows appear here once they are ranked."
                   : workspace_.evaluation().outOfDate()
                       ? "The results are out of date. Run again under Evaluate."
                       : "This model has no results yet. Run it under Evaluate.");
    for (const auto& [tab, shown] : {std::pair(1, entry != nullptr && entry->spec().learns),
                                     {2, entry != nullptr && canShowLearned(*entry)},
                                     {3, entry != nullptr}}) {
        if (!shown && tabs_->currentIndex() == tab) {
            tabs_->setCurrentIndex(0);
        }
        if (tabs_->isTabVisible(tab) != shown) {
            tabs_->setTabVisible(tab, shown);
        }
    }
    refreshModels();
    if (unlabelled && isVisible()) {
        explainer.findUnusualRows();
    }
}

void ExplainPage::refreshModels() {
    const Tuner& tuner = workspace_.tuner();
    const std::span<const Standing> standings =
        tuner.comparison() ? tuner.comparison()->standings : std::span<const Standing>();
    while (model_->count() > std::ssize(standings)) {
        model_->removeItem(model_->count() - 1);
    }
    // In place, so that an open list does not jump while results stream in.
    for (int place = 0; place < std::ssize(standings); ++place) {
        if (place == model_->count()) {
            model_->addItem({});
        }
        model_->setItemText(place, qs(entryName(standings[place].result.entry)));
        model_->setItemData(place, qs(standings[place].id()));
        if (&standings[place] == tuner.chosen() && model_->currentIndex() != place) {
            model_->setCurrentIndex(place);
        }
    }
}

} // namespace fraudlens

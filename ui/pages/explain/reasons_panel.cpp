#include "ui/pages/explain/reasons_panel.h"

#include "core/base/format.h"
#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/timeline_view.h"
#include "ui/plots/explain_plots.h"
#include "ui/workspace/workspace.h"

#include <QDialog>
#include <QPushButton>

namespace fraudlens {

ReasonsPanel::ReasonsPanel(Workspace& workspace)
    : workspace_(workspace), title_(makeCaption({}, "heading")),
      sentence_(named(makeLabel(), "reason", {})), bars_(new ChartView("reasons")) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    for (int place = 0; place < std::ssize(values_); ++place) {
        valueNames_[place] = makeLabel({}, "muted");
        grid->setColumnStretch(place % 2, 1);
        values_[place] = new ChartView("value", ChartUse::Thumbnail);
        QBoxLayout* tile = down({valueNames_[place], {values_[place], 1}});
        tile->setSpacing(0);
        grid->addLayout(tile, place / 2, place % 2);
    }
    valuesPane_ = makePane(
        down({{grid, 1},
              makeLabel(
                  "Histograms: positives in orange, the rest in blue. Bars: the rate of positives.",
                  "muted")}));
    timeline_ = makeButton(
        "showTimeline", "Timeline…", "This card's recent rows, with the alerts marked.",
        [this] { showTimeline(); }, "link");
    timeline_->hide();
    setLayout(down({makeCard(down({across({{title_, 1}, timeline_, bars_->makeExportButton()}),
                                   sentence_,
                                   {bars_, 5},
                                   {valuesPane_, 6}}))}));

    connect(&workspace.explainer(), &Explainer::explained, this, &ReasonsPanel::showExplanation);
    connect(&workspace.explainer(), &Explainer::notExplained, this,
            [this](Row, const QString& cause) {
                sentence_->setText(cause);
                bars_->setHint({});
            });
}

void ReasonsPanel::showHint(const QString& hint) {
    title_->setText("Reasons");
    sentence_->clear();
    bars_->setHint(hint);
    timeline_->hide();
    valuesPane_->hide();
}

void ReasonsPanel::showRow(Row row) {
    showHint(
        "Finding the reasons. The model of this row's fold may have to be fitted again first.");
    title_->setText(qs("Row " + formatCount(workspace_.open()->table().lineOf(row) + 1)));
    row_ = row;
    timeline_->setVisible(workspace_.hasCurrentResults() && workspace_.open()->roles.group &&
                          workspace_.open()->data->timeline);
    workspace_.explainer().explain(row);
}

void ReasonsPanel::showTimeline() {
    if (!workspace_.hasCurrentResults()) {
        return;
    }
    const Tuner& tuner = workspace_.tuner();
    auto* dialog = new QDialog(window());
    auto* view = new TimelineView;
    const CardTimeline timeline =
        timelineOf(*workspace_.open()->data, *tuner.chosen()->tuning, tuner.policy(), row_);
    view->setTimeline(timeline);
    dialog->setWindowTitle(qs("Timeline of " + timeline.card));
    dialog->resize(window()->size() * 0.65);
    dialog->setLayout(down({makeCard(down({view}))}, 8));
    openDialog(dialog);
}

void ReasonsPanel::showExplanation(Row row, const RowExplanation& explanation) {
    const OpenData& open = *workspace_.open();
    const Dataset& dataset = *open.data;
    QString title = qs("Row " + formatCount(workspace_.open()->table().lineOf(row) + 1));
    if (dataset.hasLabel()) {
        title += qs(": " + (dataset.labels[row] != 0 ? dataset.wording.positive
                                                     : dataset.wording.negatives));
    }
    title_->setText(title);
    title_->setToolTip(
        QString("The command line counts rows from 0, so there this is --row %1.").arg(row));
    sentence_->setText(qs(reasonSentence(explanation, dataset.wording)));
    ChartSpec bars = reasonsPlot(explanation, dataset.wording, true);
    bars.title = title + ". " + bars.title;
    bars_->setChart(std::move(bars));

    const std::vector<std::size_t> features =
        featuresToShow(explanation, dataset, open.overview, values_.size());
    for (std::size_t place = 0; place < values_.size(); ++place) {
        if (place >= features.size()) {
            valueNames_[place]->clear();
            values_[place]->setHint({});
            continue;
        }
        const Feature& feature = dataset.features[features[place]];
        const QString name = qs(valueInWords(feature, row));
        // Zero-width spaces let a long name wrap at its underscores.
        valueNames_[place]->setText(name.left(80).replace('_', "_\u200b"));
        values_[place]->setToolTip(plainTip(name));
        values_[place]->setChart(valuePlot(open, features[place], row));
    }
    valuesPane_->show();
}

} // namespace fraudlens

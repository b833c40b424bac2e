#include "ui/pages/explore/column_view.h"

#include "core/present/explore_words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/facet_view.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QSpinBox>

#include <algorithm>
#include <cmath>

namespace fraudlens {

ColumnView::ColumnView(Workspace& workspace)
    : LinkedView(workspace), title_(makeCaption({}, "heading")), help_(makeCaption({}, "muted")),
      spread_(new FacetView("feature", exploration())),
      rates_(new FacetView("featureRates", exploration())),
      summary_(
          named(new GridTable, "featureSummary", "The column's figures", "Of the selected rows.")),
      log_(named(new QCheckBox("&Log scale"), "log", "Log scale", "Spreads out a skewed column.")),
      bins_(named(new QSpinBox, "bins", "Bins")), binControls_(makeBinControls()),
      leaveOut_(makeButton(
          "leaveOut", "Leave out",
          "Stop using this column as a feature. You can switch it on again under Columns.",
          [this] { leaveOut(); }, "link")) {
    QPushButton* back = makeButton(
        "allFeatures", "‹ All features", "Back to the small charts (Alt+Left).",
        [this] { emit closed(); }, "link");
    back->setShortcut(QKeySequence::Back);
    for (QLabel* label : {title_, help_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    summary_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 1);
    QBoxLayout* charts = across({});
    for (FacetView* view : {spread_, rates_}) {
        view->setFocusPolicy(Qt::StrongFocus);
        view->enableZoomRequests();
        connect(view, &ChartView::zoomed, this, &ColumnView::zoomTo);
        QBoxLayout* pane = down({across({Stretch(), view->makeExportButton()}), {view, 1}});
        pane->setSpacing(0);
        charts->addWidget(makePane(pane), 1);
    }
    setFocusProxy(spread_);
    setLayout(
        down({across({back, {title_, 1}, binControls_, leaveOut_}), {charts, 1}, summary_, help_}));
}

QWidget* ColumnView::makeBinControls() {
    bins_->setRange(2, 1000);
    bins_->setSuffix(" bins");
    connect(log_, &QCheckBox::toggled, this, &ColumnView::rebin);
    connect(bins_, &QSpinBox::valueChanged, this, &ColumnView::rebin);
    return makePane(across({log_, bins_,
                            makeButton(
                                "showAll", "Show &all", "Undo the zoom.",
                                [this] {
                                    zoom_.reset();
                                    rebin();
                                },
                                "link")}));
}

void ColumnView::setFacet(std::size_t facet) {
    facet_ = facet;
    options_.reset();
    zoom_.reset();
    const Facet& own = this->facet();
    const QSignalBlocker quietLog(log_);
    const QSignalBlocker quietBins(bins_);
    log_->setChecked(own.histogram.scale.isLog());
    bins_->setValue(static_cast<int>(HistogramOptions().bins));
    title_->setText(qs(own.name));
    help_->setText(own.hasBars() ? "Click a bar to select its rows; Ctrl adds another."
                                 : "Drag to select. Scroll, or drag with Shift, to zoom.");
    binControls_->setVisible(!own.histogram.edges.empty());
    summary_->setVisible(!own.hasBars());
    leaveOut_->setVisible(facet < open().data->features.size());
    rates_->parentWidget()->setVisible(open().data->hasLabel());
    draw(*exploration().selected(), nullptr);
    refresh();
}

void ColumnView::follow() {
    const std::shared_ptr<const Selected> selected = exploration().selected();
    if (facet().hasBars()) {
        draw(*selected, nullptr);
        return;
    }
    job().start(
        {},
        [open = exploration().open(), selected, facet = facet_,
         options = options_](const BackgroundJob::Context&) {
            return closeUpOf(*open->data, open->overview, *selected, facet, options);
        },
        [this, selected](const CloseUp& closeUp) { draw(*selected, &closeUp); });
}

void ColumnView::draw(const Selected& selected, const CloseUp* closeUp) {
    const CloseUp::Rebinned* rebinned =
        closeUp != nullptr && closeUp->rebinned ? &*closeUp->rebinned : nullptr;
    spread_->setFacet(
        {exploration().open(), selected, facet_, FacetChart::Shows::Spread, rebinned});
    rates_->setFacet({exploration().open(), selected, facet_, FacetChart::Shows::Rates, rebinned});
    if (closeUp != nullptr) {
        summary_->setGrid(transposed(summaryGrid(*open().data, closeUp->summaries)));
        summary_->fitHeight();
    }
}

void ColumnView::rebin() {
    options_ = {.bins = static_cast<std::size_t>(bins_->value()),
                .scale = log_->isChecked() ? ScaleChoice::Log : ScaleChoice::Linear};
    if (zoom_) {
        options_->from = zoom_->low;
        options_->to = zoom_->high;
    }
    refresh();
}

void ColumnView::zoomTo(const PlotBox& box) {
    if (const auto range =
            facet().zoomedRange(spread_->chart()->x.scale, {box.low.x, box.high.x})) {
        zoom_ = range;
        rebin();
    }
}

void ColumnView::leaveOut() {
    const std::string column = facet().source.spec.column;
    if (const auto place = open().table().find(column)) {
        workspace().setFeature(*place, false);
    } else {
        workspace().edit([column](DataChoices& choices, const OpenData&) {
            choices.roles.ignore.push_back(column);
        });
    }
}

} // namespace fraudlens

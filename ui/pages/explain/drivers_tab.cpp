#include "ui/pages/explain/drivers_tab.h"

#include "core/fitting/catalogue.h"
#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"
#include "ui/plots/explain_plots.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QSpinBox>

namespace fraudlens {
namespace {

class DriversTab : public QWidget {
public:
    explicit DriversTab(Workspace& workspace)
        : workspace_(workspace), explainer_(workspace.explainer()) {
        top_->setPrefix("top ");
        top_->setValue(5);
        feature_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        QWidget* left =
            makeCard(down({across({makeCaption("Which columns matter", "heading"), Stretch(),
                                   measure_, importance_->makeExportButton()}),
                           {importance_, 1},
                           across({rerun_, top_, Stretch()})}));
        QWidget* right = makeCard(down({across({makeCaption("How the score moves with", "heading"),
                                                {feature_, 1},
                                                response_->makeExportButton()}),
                                        {response_, 1},
                                        makeLabel("The mean score of held-out rows when this one "
                                                  "value is replaced and all else stays.",
                                                  "muted")}));
        setLayout(down({makeSplitter(Qt::Horizontal, {{left, 580}, {right, 600}})}));

        connect(&explainer_, &Explainer::subjectChanged, this, &DriversTab::startOver);
        connect(&explainer_, &Explainer::importanceChanged, this, &DriversTab::showImportance);
        connect(&explainer_, &Explainer::responded, this, [this](const Response& response) {
            response_->setChart(responsePlot(*workspace_.open(), response, *explainer_.entry()));
        });
        connect(feature_, &QComboBox::activated, this, &DriversTab::askResponse);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { begin(); }

private:
    void startOver() {
        begun_ = false;
        if (isVisible()) {
            begin();
        }
    }

    void begin() {
        const Entry* entry = explainer_.entry();
        if (entry == nullptr || !entry->spec().learns || std::exchange(begun_, true)) {
            return;
        }
        // The model must stay put while it is measured, even if another overtakes it.
        workspace_.tuner().keepChosen();
        const OpenData& open = *workspace_.open();
        feature_->clear();
        for (const Feature& feature : open.data->features) {
            feature_->addItem(qs(feature.spec.shownName()));
        }
        feature_->setCurrentIndex(
            static_cast<int>(featuresToShow({}, *open.data, open.overview, 1).front()));
        top_->setRange(1, std::max(1, feature_->count() - 1));
        rerun_->setEnabled(entry->spec().usesLabels && feature_->count() > 1);
        askResponse();
        explainer_.measure();
        showImportance();
    }

    void askResponse() {
        response_->setHint("Trying this feature's values…");
        explainer_.respondTo(feature_->currentIndex());
    }

    void showImportance() {
        constexpr std::size_t mostBars = 20;
        measure_->setText(explainer_.measuring() ? "Cancel" : "Measure again");
        if (explainer_.importance().empty()) {
            importance_->setHint(explainer_.measuring() ? "Shuffling each column of the first fold…"
                                                        : "Nothing is measured yet.");
        } else {
            ChartSpec spec = importancePlot(explainer_.importance(), *explainer_.entry(), mostBars);
            importance_->setToolTip(plainTip(spec.caption));
            importance_->setChart(std::move(spec));
        }
    }

    void runWithTop() {
        Entry entry = *explainer_.entry();
        entry.topFeatures = static_cast<std::size_t>(top_->value());
        workspace_.evaluation().addEntry(entry);
        emit workspace_.activities().notice(
            qs(entryName(entry) + " is now part of the comparison under Evaluate."));
    }

    Workspace& workspace_;
    Explainer& explainer_;
    bool begun_ = false;
    QPushButton* measure_ = makeButton(
        "measure", "Measure again", {},
        [this] { explainer_.measuring() ? explainer_.cancelMeasuring() : explainer_.measure(); },
        "link");
    ChartView* importance_ = new ChartView("importance");
    QPushButton* rerun_ = makeButton(
        "runWithTop", "Run again with only the",
        "Adds a row to the comparison. The columns are chosen afresh inside each training fold.",
        [this] { runWithTop(); });
    QSpinBox* top_ = named(new QSpinBox, "top", "How many columns to keep");
    QComboBox* feature_ = named(new QComboBox, "responseFeature", "Feature");
    ChartView* response_ = new ChartView("response");
};

} // namespace

QWidget* makeDriversTab(Workspace& workspace) {
    return new DriversTab(workspace);
}

} // namespace fraudlens

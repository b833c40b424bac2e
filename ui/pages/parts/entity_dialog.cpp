#include "ui/pages/parts/entity_dialog.h"

#include "core/base/error.h"
#include "core/present/explore_words.h"
#include "ui/common/banner.h"
#include "ui/common/table_views.h"
#include "ui/pages/parts/chart_card.h"
#include "ui/plots/entity_plots.h"
#include "ui/workspace/workspace.h"

#include <QDialog>

namespace fraudlens {
namespace {

class EntityDialog : public QDialog {
public:
    EntityDialog(QWidget* parent, Workspace& workspace, const EntityName& entity)
        : QDialog(parent->window()), exploration_(workspace.exploration()), open_(workspace.open()),
          keys_(exploration_.keys()), job_(workspace.activities()) {
        setObjectName("entityDialog");
        resize(QSize(70, 36) * fontMetrics().height());
        links_->enablePointing({});
        links_->setHover([this](PlotPoint point) {
            const EntityLink* link = picture_.nodeAt(point);
            return link == nullptr
                       ? QString()
                       : qs(link->entity.column + " " + link->entity.value + "\n" +
                            countsText(*open_->data, link->totals.rows, link->totals.positives) +
                            "\nClick to open it.");
        });
        connect(links_, &ChartView::clicked, this, [this](PlotPoint point) {
            if (const EntityLink* link = picture_.nodeAt(point);
                link != nullptr && link->entity != trail_.back()) {
                trail_.push_back(link->entity);
                load();
            }
        });
        auto* banner = new Banner;
        connect(&workspace.activities(), &Activities::problem, banner, &Banner::showProblem);
        connect(&workspace.activities(), &Activities::notice, banner, &Banner::showNotice);
        setLayout(down(
            {banner,
             makeCard(down({across({back_, {title_, 1}}), totals_, distinct_})),
             {across(
                  {{makeChartCard(timeline_, "Timeline"), 2}, {makeChartCard(links_, "Links"), 3}}),
              1},
             across({Stretch(), select_, makeButton("close", "Close", {}, [this] { accept(); })})},
            8));
        trail_.push_back(entity);
        load();
    }

private:
    void load() {
        const QString name = qs(trail_.back().column + " " + trail_.back().value);
        setWindowTitle(name);
        title_->setText(name.left(200));
        back_->setVisible(trail_.size() > 1);
        select_->setEnabled(false);
        job_.start(
            {},
            [open = open_, keys = keys_,
             entity = trail_.back()](const BackgroundJob::Context& job) {
                return viewOf(*keys, open->overview.classes, entity, job.stop);
            },
            [this](EntityView view) {
                view_ = std::move(view);
                draw();
            },
            [this](const std::exception& error) {
                totals_->hide();
                distinct_->setText(causeOf(error));
                timeline_->setHint("No rows.");
                links_->setHint("No rows.");
            });
    }

    void draw() {
        const Dataset& dataset = *open_->data;
        select_->setEnabled(true);
        totals_->setGrid(totalsGrid(dataset, view_.totals, open_->overview.whole.totals));
        totals_->fitHeight();
        showText(distinct_, qs(linkedCountsText(view_)));
        if (view_.rows.empty()) {
            timeline_->setHint("These rows have no time.");
        } else {
            timeline_->setChart(entityTimelinePlot(dataset, view_));
        }
        if (view_.links.empty()) {
            links_->setHint("Its rows name no other card, device or merchant.");
        } else {
            picture_ = linksPicture(dataset, view_);
            links_->setChart(picture_.spec);
        }
    }

    Exploration& exploration_;
    std::shared_ptr<const OpenData> open_;
    std::shared_ptr<const GroupKeys> keys_;
    std::vector<EntityName> trail_; ///< The last is the one shown.
    EntityView view_;
    LinksPicture picture_;
    QLabel* title_ = named(makeLabel({}, "headline"), "entityTitle", {});
    QLabel* distinct_ = named(makeLabel({}, "muted"), "entityDistinct", {});
    GridTable* totals_ = named(new GridTable, "entityTotals", "Its totals");
    ChartView* timeline_ = new ChartView("entityTimeline");
    ChartView* links_ = new ChartView("entityLinks");
    QPushButton* back_ = makeButton(
        "entityBack", "‹ Back", {},
        [this] {
            trail_.pop_back();
            load();
        },
        "link");
    QPushButton* select_ =
        makeButton("selectEntity", "Explore its rows", "Make its rows the selection.", [this] {
            exploration_.select({{view_.condition}});
            emit exploration_.pageWanted();
            accept();
        });
    BackgroundJob job_;
};

} // namespace

bool hasEntityView(Workspace& workspace, std::string_view column) {
    return workspace.open() && workspace.exploration().keys()->isEntity(column);
}

void showEntity(QWidget* parent, Workspace& workspace, const EntityName& entity) {
    openDialog(new EntityDialog(parent, workspace, entity));
}

} // namespace fraudlens

#include "ui/pages/explore/features_tab.h"

#include "ui/common/colours.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/column_view.h"
#include "ui/pages/explore/feature_grid.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedWidget>

#include <algorithm>

namespace fraudlens {
namespace {

QString keyOfTiles(const OpenData& open) {
    const auto swatch = [](const QColor& colour, const std::string& name) {
        return "<span style='color:" + colour.name() + "'>■</span> " +
               qs(name).left(30).toHtmlEscaped() + " &nbsp; ";
    };
    if (!open.data->hasLabel()) {
        return {};
    }
    return swatch(negativeColour, open.data->wording.negatives) +
           swatch(positiveColour, open.data->wording.positives) +
           (std::ranges::any_of(open.overview.facets, &Facet::hasBars)
                ? "each scaled to its own total; bars show the rate"
                : "each scaled to its own total");
}

class AllFeatures : public LinkedView {
public:
    explicit AllFeatures(Workspace& workspace)
        : LinkedView(workspace), grid_(new FeatureGrid(exploration())) {
        search_->setPlaceholderText("Find a feature");
        search_->setClearButtonEnabled(true);
        search_->setMaximumWidth(12 * fontMetrics().height());
        order_->addItems({"Best separation first", "In file order", "By name"});
        key_->setTextFormat(Qt::RichText);
        key_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        setLayout(down({across({search_, order_, {key_, 1}}), {grid_, 1}}));
        connect(order_, &QComboBox::activated, this, &AllFeatures::list);
        connect(search_, &QLineEdit::textChanged, this, &AllFeatures::list);
        connect(&exploration(), &Exploration::columnWanted, search_, &QLineEdit::setText);
        connect(&workspace, &Workspace::opened, search_, &QLineEdit::clear);
        // At once, since the tiles name the data's facets by their places.
        connect(&workspace, &Workspace::dataChanged, this, [this] {
            key_->setText(keyOfTiles(open()));
            list();
        });
    }

    [[nodiscard]] FeatureGrid* grid() const { return grid_; }

private:
    void list() {
        grid_->setFeatures(static_cast<FeatureGrid::Order>(order_->currentIndex()),
                           search_->text());
    }
    void follow() override { grid_->followSelection(); }

    QLineEdit* search_ = named(new QLineEdit, "featureSearch", "Find a feature");
    QComboBox* order_ = named(new QComboBox, "order", "Sort the features");
    QLabel* key_ = makeCaption({}, "muted");
    FeatureGrid* grid_;
};

} // namespace

QWidget* makeFeaturesTab(Workspace& workspace) {
    auto* stack = new QStackedWidget;
    // Connected first, so that the enlarged column is gone before it would follow other data.
    QObject::connect(&workspace, &Workspace::dataChanged, stack,
                     [stack] { stack->setCurrentIndex(0); });
    auto* all = new AllFeatures(workspace);
    auto* one = new ColumnView(workspace);
    stack->addWidget(all);
    stack->addWidget(one);
    QObject::connect(all->grid(), &FeatureGrid::facetChosen, one, [stack, one](std::size_t facet) {
        one->setFacet(facet);
        stack->setCurrentWidget(one);
        one->setFocus();
    });
    QObject::connect(one, &ColumnView::closed, all, [stack, all] {
        stack->setCurrentWidget(all);
        all->grid()->setFocus();
    });
    return stack;
}

} // namespace fraudlens

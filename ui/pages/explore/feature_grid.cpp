#include "ui/pages/explore/feature_grid.h"

#include "ui/charts/chart_scene.h"
#include "ui/common/widgets.h"
#include "ui/plots/data_plots.h"

#include <QApplication>
#include <QCollator>
#include <QPainter>
#include <QPixmapCache>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTimer>

#include <algorithm>
#include <numeric>

namespace fraudlens {

class FeatureGrid::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(FeatureGrid* grid) : QStyledItemDelegate(grid), grid_(grid) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        grid_->paintTile(*painter, option, index.data(Qt::UserRole).toUInt());
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return grid_->gridSize();
    }

private:
    FeatureGrid* grid_;
};

FeatureGrid::FeatureGrid() : items_(new QStandardItemModel(this)) {
    named(this, "features", "Features");
    setModel(items_);
    setItemDelegate(new Delegate(this));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto choose = [this] {
        if (const auto feature = currentFeature();
            feature && QApplication::activeModalWidget() == nullptr) {
            emit featureChosen(*feature);
        }
    };
    connect(this, &QListView::clicked, this, choose);
    connect(this, &QListView::activated, this, choose);
}

void FeatureGrid::setFeatures(std::shared_ptr<const OpenData> open, Order order) {
    open_ = std::move(open);
    static int generations = 0;
    generation_ = ++generations;
    const auto nameOf = [&](uint feature) {
        return qs(open_->data->features[feature].spec.shownName());
    };
    std::vector<uint> features(open_->data->features.size());
    std::iota(features.begin(), features.end(), 0U);
    if (order == Order::Separation) {
        std::ranges::stable_sort(features, std::greater(), [&](uint feature) {
            return open_->overview.facets[feature].separation;
        });
    } else if (order == Order::Name) {
        QCollator collator(QLocale::English);
        collator.setNumericMode(true);
        std::ranges::stable_sort(features,
                                 [&](uint a, uint b) { return collator(nameOf(a), nameOf(b)); });
    }
    items_->clear();
    widestName_ = 0;
    for (const uint feature : features) {
        auto* item = new QStandardItem(nameOf(feature));
        item->setData(feature, Qt::UserRole);
        item->setToolTip(plainTip(nameOf(feature) +
                                  "\nClick to enlarge. The figure is how well it separates "
                                  "the classes, from 0 (not at all) to 1 (fully)."));
        items_->appendRow(item);
        widestName_ = std::max(widestName_, fontMetrics().horizontalAdvance(item->text()));
    }
    fitTiles();
}

std::optional<std::size_t> FeatureGrid::currentFeature() const {
    return currentIndex().isValid() ? std::optional(currentIndex().data(Qt::UserRole).toUInt())
                                    : std::nullopt;
}

void FeatureGrid::paintEvent(QPaintEvent* event) {
    painting_.start();
    QListView::paintEvent(event);
    if (items_->rowCount() == 0) {
        QPainter(viewport())
            .drawText(viewport()->rect(), Qt::AlignCenter,
                      "No column is a feature. Switch some on under Columns.");
    }
}

void FeatureGrid::resizeEvent(QResizeEvent* event) {
    fitTiles();
    QListView::resizeEvent(event);
}

void FeatureGrid::fitTiles() {
    const int line = fontMetrics().height();
    const int room = viewport()->width() - 2;
    const auto tileFor = [&](int columns) {
        return QSize(room / columns, std::min(room / columns * 11 / 20, 14 * line));
    };
    int columns = std::max(1, room / std::clamp(widestName_ + 5 * line, 14 * line, 28 * line));
    // Larger tiles, as long as all stay in sight.
    while (columns > 3 &&
           (items_->rowCount() + columns - 2) / (columns - 1) * tileFor(columns - 1).height() <=
               viewport()->height()) {
        --columns;
    }
    setGridSize(tileFor(columns));
    verticalScrollBar()->setSingleStep(2 * line);
}

void FeatureGrid::paintTile(QPainter& painter, const QStyleOptionViewItem& option,
                            std::size_t feature) {
    // Tiles that would stall the window wait for the next turn.
    constexpr int paintBudgetMs = 25;
    const QPalette colours = QApplication::palette();
    const int line = fontMetrics().height();
    const QRect tile = option.rect.adjusted(2, 2, -2, -2);
    const QRect title(tile.left() + 6, tile.top() + 3, tile.width() - 12, line);
    const QRect plot = tile.adjusted(4, line + 3, -4, -2);
    const QString key = QString("tile %1 %2 %3 %4 %5")
                            .arg(generation_)
                            .arg(feature)
                            .arg(plot.width() * devicePixelRatio())
                            .arg(plot.height())
                            .arg(colours.base().color().rgb());
    QPixmap picture;
    if (!QPixmapCache::find(key, &picture) && painting_.elapsed() < paintBudgetMs) {
        picture = QPixmap(plot.size() * devicePixelRatio());
        picture.setDevicePixelRatio(devicePixelRatio());
        picture.fill(colours.base().color());
        ChartSpec spec = featurePlot(*open_, feature, 6);
        if (open_->overview.facets[feature].bars.empty()) {
            spec.y.format = Axis::Format::Hidden;
        }
        QPainter cached(&picture);
        ChartScene(spec, screenStyle(colours, font(), ChartUse::Thumbnail), plot.size())
            .paint(cached);
        cached.end();
        QPixmapCache::insert(key, picture);
    }
    if (picture.isNull()) {
        QTimer::singleShot(0, viewport(), qOverload<>(&QWidget::update));
    }
    painter.drawPixmap(plot.topLeft(), picture);

    const Facet& summary = open_->overview.facets[feature];
    QString figure = open_->data->hasLabel() ? QString::number(summary.separation, 'f', 2) : "";
    if (summary.bars.empty() && summary.histogram.scale.isLog()) {
        figure.prepend("log   ");
    }
    painter.setPen(colours.placeholderText().color());
    painter.drawText(title, Qt::AlignRight, figure);
    painter.setPen(colours.text().color());
    painter.drawText(
        title, Qt::AlignLeft,
        fontMetrics().elidedText(qs(open_->data->features[feature].spec.shownName()).simplified(),
                                 Qt::ElideMiddle,
                                 title.width() - fontMetrics().horizontalAdvance(figure) - 6));
    if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours.highlight().color());
        painter.drawRoundedRect(tile, 4, 4);
    }
}

} // namespace fraudlens

#include "ui/pages/explore/feature_grid.h"

#include "ui/charts/chart_scene.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/facet_view.h"
#include "ui/workspace/exploration.h"

#include <QApplication>
#include <QCollator>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QToolTip>

#include <QElapsedTimer>
#include <algorithm>
#include <utility>

namespace fraudlens {
namespace {

std::size_t facetAt(const QModelIndex& index) {
    return index.data(Qt::UserRole).toUInt();
}

} // namespace

class FeatureGrid::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(FeatureGrid* grid) : QStyledItemDelegate(grid), grid_(grid) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        grid_->paintTile(*painter, option, index);
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return grid_->gridSize();
    }

private:
    FeatureGrid* grid_;
};

FeatureGrid::FeatureGrid(Exploration& exploration)
    : exploration_(exploration), items_(new QStandardItemModel(this)) {
    named(this, "features", "Features");
    setModel(items_);
    setItemDelegate(new Delegate(this));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::activated, this,
            [this](const QModelIndex& index) { emit facetChosen(facetAt(index)); });
}

void FeatureGrid::setFeatures(Order order, const QString& search) {
    const Overview& overview = exploration_.open()->overview;
    const auto nameOf = [&](std::size_t facet) { return qs(overview.facets[facet].name); };
    std::vector<std::size_t> facets = overview.bySeparation();
    for (const QString& word : search.split(' ', Qt::SkipEmptyParts)) {
        std::erase_if(facets, [&](std::size_t facet) {
            return !nameOf(facet).contains(word, Qt::CaseInsensitive) &&
                   !qs(overview.facets[facet].term).contains(word, Qt::CaseInsensitive);
        });
    }
    if (order == Order::File) {
        std::ranges::sort(facets);
    } else if (order == Order::Name) {
        QCollator collator(QLocale::English);
        collator.setNumericMode(true);
        std::ranges::stable_sort(facets, collator, nameOf);
    }

    brush_.reset();
    tiles_.clear();
    items_->clear();
    widestName_ = 0;
    for (const std::size_t facet : facets) {
        auto* item = new QStandardItem(nameOf(facet));
        item->setData(static_cast<uint>(facet), Qt::UserRole);
        item->setToolTip(plainTip(nameOf(facet) +
                                  "\nClick to enlarge. The figure is how well it separates "
                                  "the classes, from 0 (not at all) to 1 (fully)."));
        items_->appendRow(item);
        widestName_ = std::max(widestName_, fontMetrics().horizontalAdvance(item->text()));
    }
    fitTiles();
}

void FeatureGrid::followSelection() {
    ++generation_;
    viewport()->update();
}

QRect FeatureGrid::plotOf(const QRect& item) const {
    return item.adjusted(6, fontMetrics().height() + 5, -6, -4);
}

ChartFrame FeatureGrid::frameOf(const QModelIndex& index) const {
    ChartFrame frame = tiles_.at(index.row()).scene->frame();
    frame.plot.translate(plotOf(visualRect(index)).topLeft());
    return frame;
}

const FeatureGrid::Tile* FeatureGrid::tileAt(QPoint place) const {
    const QModelIndex index = indexAt(place);
    const auto tile = tiles_.find(index.row());
    return tile != tiles_.end() && place.y() >= plotOf(visualRect(index)).top() ? &tile->second
                                                                                : nullptr;
}

void FeatureGrid::mousePressEvent(QMouseEvent* event) {
    pressed_ = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || !pressed_.isValid()) {
        return;
    }
    const bool scrolls = hasAutoScroll();
    setAutoScroll(false);
    setCurrentIndex(pressed_);
    setAutoScroll(scrolls);
    const Tile* tile = tileAt(event->pos());
    brush_.emplace(event->position(), tile != nullptr && tile->chart.takesRanges()
                                          ? Qt::Horizontal
                                          : Qt::Orientations());
}

void FeatureGrid::mouseMoveEvent(QMouseEvent* event) {
    if (!brush_) {
        const Tile* tile = tileAt(event->pos());
        viewport()->setCursor(tile != nullptr && tile->chart.takesRanges() ? Qt::CrossCursor
                              : indexAt(event->pos()).isValid()            ? Qt::PointingHandCursor
                                                                           : Qt::ArrowCursor);
        return;
    }
    brush_->moveTo(event->position());
    if (brush_->isDrag()) {
        update(pressed_);
        selectAcross(exploration_, tiles_.at(pressed_.row()).chart,
                     brush_->sweep(frameOf(pressed_), false));
    }
}

void FeatureGrid::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Brush> brush = std::exchange(brush_, std::nullopt);
    if (!brush) {
        return;
    }
    if (brush->isDrag()) {
        update(pressed_);
        selectAcross(exploration_, tiles_.at(pressed_.row()).chart,
                     brush->sweep(frameOf(pressed_), true));
        return;
    }
    if (indexAt(event->pos()) != pressed_) {
        return;
    }
    const Tile* tile = tileAt(event->pos());
    const auto condition =
        tile == nullptr ? std::nullopt
                        : tile->chart.conditionAt(frameOf(pressed_).point(event->position()),
                                                  event->modifiers().testFlag(Qt::ControlModifier));
    if (condition) {
        exploration_.setCondition(tile->chart.facet().term, *condition);
    } else {
        emit facetChosen(facetAt(pressed_));
    }
}

void FeatureGrid::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

bool FeatureGrid::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const Tile* tile = tileAt(help->pos())) {
            QToolTip::showText(
                help->globalPos(),
                plainTip(tile->chart.hover(frameOf(indexAt(help->pos())).point(help->pos()))),
                this);
            return true;
        }
    }
    return QListView::viewportEvent(event);
}

void FeatureGrid::paintEvent(QPaintEvent* event) {
    drawStaleTiles();
    QListView::paintEvent(event);
    QPainter painter(viewport());
    if (items_->rowCount() == 0) {
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         exploration_.open() && exploration_.open()->overview.columnCount() > 0
                             ? "No feature has such a name."
                             : "No column is a feature. Switch some on under Columns.");
    } else if (brush_ && brush_->isDrag()) {
        brush_->paint(painter, frameOf(pressed_), palette().highlight().color());
    }
}

void FeatureGrid::resizeEvent(QResizeEvent* event) {
    fitTiles();
    QListView::resizeEvent(event);
}

void FeatureGrid::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        ++generation_;
    }
    QListView::changeEvent(event);
}

void FeatureGrid::fitTiles() {
    const int line = fontMetrics().height();
    const int room = viewport()->width() - 2;
    const auto tileFor = [&](int columns) {
        return QSize(room / columns, std::min(room / columns * 11 / 20, 14 * line));
    };
    int columns = std::max(1, room / std::clamp(widestName_ + 5 * line, 13 * line, 19 * line));
    // Larger tiles, as long as all stay in sight.
    while (columns > 3 &&
           (items_->rowCount() + columns - 2) / (columns - 1) * tileFor(columns - 1).height() <=
               viewport()->height()) {
        --columns;
    }
    setGridSize(tileFor(columns));
    ++generation_;
    verticalScrollBar()->setSingleStep(2 * line);
}

bool FeatureGrid::isInSight(int row) const {
    return visualRect(items_->index(row, 0)).intersects(viewport()->rect());
}

std::multimap<int, int> FeatureGrid::staleRows() const {
    std::multimap<int, int> stale;
    for (int row = 0; row < items_->rowCount(); ++row) {
        const auto tile = tiles_.find(row);
        if (const int drawn = tile == tiles_.end() ? -1 : tile->second.generation;
            drawn != generation_ && isInSight(row)) {
            stale.emplace(drawn, row);
        }
    }
    return stale;
}

void FeatureGrid::drawStaleTiles() {
    // Tiles that would stall the window wait for the next turn, the longest unchanged first.
    constexpr int budgetMs = 40;
    std::erase_if(tiles_, [&](const auto& tile) {
        return !isInSight(tile.first) && !(brush_ && tile.first == pressed_.row());
    });
    const ChartStyle style = screenStyle(QApplication::palette(), font(), ChartUse::Thumbnail);
    QElapsedTimer clock;
    clock.start();
    for (const auto& [drawn, row] : staleRows()) {
        if (clock.elapsed() > budgetMs) {
            QTimer::singleShot(0, viewport(), qOverload<>(&QWidget::update));
            return;
        }
        const QModelIndex index = items_->index(row, 0);
        const QSize size = plotOf(visualRect(index)).size();
        FacetChart chart(exploration_.open(), *exploration_.selected(), facetAt(index),
                         FacetChart::Shows::Tile);
        std::shared_ptr<ChartScene> scene = drawn < 0 ? nullptr : tiles_.at(row).scene;
        if (!scene || scene->sceneRect().size() != size ||
            scene->backgroundBrush() != style.background || !scene->refill(chart.spec())) {
            scene = std::make_shared<ChartScene>(chart.spec(), style, size);
        }
        QPixmap picture(size * devicePixelRatio());
        picture.setDevicePixelRatio(devicePixelRatio());
        picture.fill(style.background);
        QPainter painter(&picture);
        scene->paint(painter);
        painter.end();
        tiles_.insert_or_assign(row, Tile{std::move(chart), scene, picture, generation_});
    }
}

void FeatureGrid::paintTile(QPainter& painter, const QStyleOptionViewItem& option,
                            const QModelIndex& index) const {
    const QPalette colours = QApplication::palette();
    const QRect outline = option.rect.adjusted(2, 2, -2, -2);
    const QRect title(outline.left() + 6, outline.top() + 3, outline.width() - 12,
                      fontMetrics().height());
    if (const auto tile = tiles_.find(index.row()); tile != tiles_.end()) {
        painter.drawPixmap(plotOf(option.rect), tile->second.picture);
    }
    const OpenData& open = *exploration_.open();
    const Facet& facet = open.overview.facets[facetAt(index)];
    QString figure = open.data->hasLabel() ? QString::number(facet.separation, 'f', 2) : "";
    if (facet.histogram.scale.isLog()) {
        figure.prepend("log   ");
    }
    const bool pointedAt =
        option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
    painter.setPen(colours.placeholderText().color());
    painter.drawText(title, Qt::AlignRight, figure);
    painter.setPen((pointedAt ? colours.link() : colours.text()).color());
    painter.drawText(
        title, Qt::AlignLeft,
        fontMetrics().elidedText(qs(facet.name).simplified(), Qt::ElideMiddle,
                                 title.width() - fontMetrics().horizontalAdvance(figure) - 6));
    if (pointedAt) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours.highlight().color());
        painter.drawRoundedRect(outline, 4, 4);
    }
}

} // namespace fraudlens

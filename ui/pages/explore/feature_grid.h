#pragma once

#include "ui/charts/brush.h"
#include "ui/plots/facet_chart.h"

#include <QListView>

#include <map>

class QStandardItemModel;

namespace fraudlens {

class ChartScene;
class Exploration;

/// A small chart of every feature, in which a click or a drag selects. Only those in sight are
/// drawn.
class FeatureGrid : public QListView {
    Q_OBJECT

public:
    enum class Order { Separation, File, Name };

    explicit FeatureGrid(Exploration& exploration);

    /// Those whose names hold each word of `search`.
    void setFeatures(Order order, const QString& search);
    void followSelection();

    /// Whether every tile in sight shows the newest selection.
    [[nodiscard]] bool isDrawn() const { return !isVisible() || staleRows().empty(); }
    /// Where a tile that has been drawn has its plot, in the viewport.
    [[nodiscard]] ChartFrame frameOf(const QModelIndex& index) const;

signals:
    void facetChosen(std::size_t facet);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    class Delegate;

    struct Tile {
        FacetChart chart;
        std::shared_ptr<ChartScene> scene;
        QPixmap picture;
        int generation = 0;
    };

    [[nodiscard]] QRect plotOf(const QRect& item) const;
    /// Null unless the place is on a drawn chart, below its name.
    [[nodiscard]] const Tile* tileAt(QPoint place) const;
    void fitTiles();
    [[nodiscard]] bool isInSight(int row) const;
    /// By the generation that they show.
    [[nodiscard]] std::multimap<int, int> staleRows() const;
    void drawStaleTiles();
    void paintTile(QPainter& painter, const QStyleOptionViewItem& option,
                   const QModelIndex& index) const;

    Exploration& exploration_;
    QStandardItemModel* items_;
    std::map<int, Tile> tiles_; ///< By their row in `items_`.
    int generation_ = 0;        ///< An earlier one's tile is shown until it is drawn again.
    int widestName_ = 0;
    std::optional<Brush> brush_;
    QPersistentModelIndex pressed_;
};

} // namespace fraudlens

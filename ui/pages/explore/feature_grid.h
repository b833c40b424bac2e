#pragma once

#include "core/workflow/open_data.h"

#include <QElapsedTimer>
#include <QListView>

class QStandardItemModel;

namespace fraudlens {

/// A small chart of every feature. Only those in sight are drawn.
class FeatureGrid : public QListView {
    Q_OBJECT

public:
    enum class Order { Separation, File, Name };

    FeatureGrid();

    void setFeatures(std::shared_ptr<const OpenData> open, Order order);
    /// The feature under the cursor keys, if any.
    [[nodiscard]] std::optional<std::size_t> currentFeature() const;

signals:
    void featureChosen(std::size_t feature);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Delegate;

    void fitTiles();
    void paintTile(QPainter& painter, const QStyleOptionViewItem& option, std::size_t feature);

    std::shared_ptr<const OpenData> open_;
    QStandardItemModel* items_;
    int generation_ = 0; ///< Keys the cached pictures.
    int widestName_ = 0;
    QElapsedTimer painting_;
};

} // namespace fraudlens

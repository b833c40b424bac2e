#pragma once

#include "core/explain/row_list.h"
#include "core/explore/entity_view.h"
#include "ui/workspace/background_job.h"
#include "ui/workspace/write_queue.h"

#include <QAbstractTableModel>

#include <map>

namespace fraudlens {

/// A list of rows for a table view. Listing, filtering and sorting happen off the window's thread,
/// and cells are made only as they are shown.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using Lister = std::function<RowList()>;

    RowsModel(Activities& activities, QObject* parent);

    enum class Why { OnlyExported, Shown };

    /// Both run on a worker. A reasoner adds a "Why" column after the score.
    void setRows(Lister lister, Reasoner reasoner = {}, Why why = Why::OnlyExported);
    [[nodiscard]] const std::string& filter() const { return filter_; }
    void clear();
    void setFilter(const QString& filter);
    void setOrder(const RowOrder& order);
    void sort(int column, Qt::SortOrder order) override;
    void exportTo(WriteQueue& writes, const std::filesystem::path& path) const;

    [[nodiscard]] const RowList& list() const { return *list_; }
    /// Where the table's own columns begin.
    [[nodiscard]] int firstTableColumn() const;
    /// The table's columns whose cells are shown as links.
    void setLinkedColumns(std::function<bool(const std::string&)> isLinked) {
        isLinked_ = std::move(isLinked);
    }
    [[nodiscard]] std::optional<EntityName> linkAt(const QModelIndex& index) const;
    /// The view's column that the rows are sorted by, and which way.
    [[nodiscard]] std::pair<int, Qt::SortOrder> sorting() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

signals:
    void filterRefused(const QString& cause);

private:
    void relist();

    [[nodiscard]] bool isNumeric(int column) const;
    /// Keeps words clear of the figures to their left.
    [[nodiscard]] QString gapBefore(int column) const;
    [[nodiscard]] QString annotation(int place) const;
    void annotateFrom(int place);

    std::function<bool(const std::string&)> isLinked_;
    Lister lister_;
    Reasoner reasoner_;
    Reasoner nextAnnotator_;
    Reasoner annotator_;
    std::string filter_;
    RowOrder order_;
    std::shared_ptr<const RowList> list_ = std::make_shared<RowList>();
    std::map<Row, QString> annotations_;
    BackgroundJob listJob_;
    BackgroundJob annotateJob_;
};

} // namespace fraudlens

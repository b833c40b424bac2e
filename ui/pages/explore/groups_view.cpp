#include "ui/pages/explore/groups_view.h"

#include "core/table/row_filter.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/entity_dialog.h"
#include "ui/workspace/workspace.h"

#include <QApplication>
#include <QHeaderView>

#include <algorithm>

namespace fraudlens {

/// The last column is a link to the entity's own view, if the first key is one.
class GroupsView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setLines(std::shared_ptr<const GroupColumns> columns, std::vector<std::uint32_t> order,
                  bool linked) {
        beginResetModel();
        columns_ = std::move(columns);
        order_ = std::move(order);
        linked_ = linked;
        endResetModel();
    }

    void markSorted(int column, bool descending) {
        sortedColumn_ = column;
        descending_ = descending;
    }

    [[nodiscard]] const GroupTable& table() const { return columns_->table(); }
    [[nodiscard]] const GroupTable::Line& line(const QModelIndex& index) const {
        return table().lines[order_[index.row()]];
    }
    [[nodiscard]] bool isLinked() const { return linked_; }
    [[nodiscard]] bool isLink(int column) const { return linked_ && column == columnCount({}) - 1; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(order_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() || !columns_
                   ? 0
                   : static_cast<int>(columns_->size()) + (linked_ ? 1 : 0);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole) {
            return headerData(index.column(), Qt::Horizontal, role);
        }
        if (isLink(index.column())) {
            return role == Qt::ForegroundRole ? QVariant(QApplication::palette().link())
                   : role == Qt::DisplayRole &&
                           !table().keys.front()->isMissing(table().firstRow(line(index)))
                       ? QVariant("Open")
                       : QVariant();
        }
        if (role != Qt::DisplayRole && role != Qt::EditRole) {
            return {};
        }
        const QString text = qs(columns_->cell(line(index), index.column()));
        return role == Qt::DisplayRole ? text.left(200) : text;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || section >= columnCount({})) {
            return {};
        }
        if (role == Qt::TextAlignmentRole) {
            return QVariant::fromValue(
                (columns_->isKey(section) || isLink(section) ? Qt::AlignLeft : Qt::AlignRight) |
                Qt::AlignVCenter);
        }
        if (role == Qt::InitialSortOrderRole) {
            return columns_->isKey(section) ? Qt::AscendingOrder : Qt::DescendingOrder;
        }
        if (isLink(section) || (role != Qt::DisplayRole && role != Qt::EditRole)) {
            return {};
        }
        const QString name = qs(columns_->name(section));
        if (role == Qt::EditRole) {
            return name.simplified();
        }
        return name + (section != sortedColumn_ ? "" : descending_ ? " ▾" : " ▴");
    }

private:
    std::shared_ptr<const GroupColumns> columns_;
    std::vector<std::uint32_t> order_;
    bool linked_ = false;
    int sortedColumn_ = -1;
    bool descending_ = false;
};

GroupsView::GroupsView(Workspace& workspace, const char* id)
    : workspace_(workspace), model_(new Model(this)), sortJob_(workspace.activities()) {
    named(this, id, "Groups");
    setModel(model_);
    setAlternatingRowColors(true);
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(true);

    header->setSortIndicator(-1, Qt::DescendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &GroupsView::sort);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (model_->isLink(index.column())) {
            openEntity(index);
        } else {
            choose(index);
        }
    });
    connect(this, &QTableView::activated, this, &GroupsView::choose);
    addAction("Open its own view", this, [this] { openEntity(currentIndex()); });
    addAction("Sort by this column", this, [this, header] {
        header->setSortIndicator(currentIndex().column(), Qt::DescendingOrder);
    });
}

void GroupsView::setGroups(std::shared_ptr<const GroupTable> table) {
    if (!table) {
        sortJob_.cancel();
        wanted_.reset();
        model_->setLines(nullptr, {}, false);
        return;
    }
    auto columns = std::make_shared<const GroupColumns>(workspace_.open()->data, std::move(table));
    if (!wanted_ || wanted_->size() != columns->size() || wanted_->name(0) != columns->name(0)) {
        const QSignalBlocker quiet(horizontalHeader());
        horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    }
    wanted_ = std::move(columns);
    sort();
}

void GroupsView::sort() {
    if (!wanted_) {
        return;
    }
    const int column = horizontalHeader()->sortIndicatorSection();
    const bool descending = horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder;
    sortJob_.start(
        {},
        [columns = wanted_, column, descending](const BackgroundJob::Context& job) {
            return column < 0 || column >= static_cast<int>(columns->size())
                       ? firstRows(columns->table().lines.size())
                       : columns->sorted(column, descending, job.stop);
        },
        [this, column, descending](std::vector<std::uint32_t> order) {
            const std::string& first = wanted_->table().keys.front()->named.name;
            model_->setLines(wanted_, std::move(order),
                             !wanted_->table().ofRings && hasEntityView(workspace_, first));
            model_->markSorted(column, descending);
            // The link stands first, where it is always in sight.
            QHeaderView* header = horizontalHeader();
            for (int section = 0; section < header->count(); ++section) {
                header->moveSection(header->visualIndex(section), section);
            }
            if (model_->isLinked()) {
                header->moveSection(header->count() - 1, 0);
            }
            fitColumns();
        });
}

void GroupsView::fitColumns() {
    constexpr int sampledLines = 20;
    const int line = fontMetrics().height();
    for (int column = 0; column < model_->columnCount({}); ++column) {
        int width = horizontalHeader()->sectionSizeHint(column);
        for (int row = 0; row < std::min(model_->rowCount({}), sampledLines); ++row) {
            width = std::max(width, fontMetrics().horizontalAdvance(
                                        model_->index(row, column).data().toString()) +
                                        line);
        }
        setColumnWidth(column, std::min(width, 20 * line));
    }
}

void GroupsView::choose(const QModelIndex& index) {
    const GroupTable& table = model_->table();
    const std::vector<std::string> conditions = table.conditions(model_->line(index));
    if (table.ofRings && conditions.front().size() > longestCondition) {
        emit workspace_.activities().problem(
            "This ring is too large to select. To split it, lower the number under “Ignore values "
            "shared by more than”.");
        return;
    }
    Selection selection = workspace_.exploration().selection();
    for (std::size_t key = 0; key < conditions.size(); ++key) {
        selection =
            selection.with(*workspace_.open()->data, table.keys[key]->named.term, conditions[key]);
    }
    workspace_.exploration().select(std::move(selection));
}

void GroupsView::openEntity(const QModelIndex& index) {
    if (!index.isValid() || !model_->isLinked()) {
        return;
    }
    const GroupKey& key = *model_->table().keys.front();
    if (const Row row = model_->table().firstRow(model_->line(index)); !key.isMissing(row)) {
        showEntity(this, workspace_, {key.named.name, key.text(row)});
    }
}

} // namespace fraudlens

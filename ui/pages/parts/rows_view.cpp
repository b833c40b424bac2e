#include "ui/pages/parts/rows_view.h"

#include "core/base/format.h"
#include "core/table/row_filter.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/entity_dialog.h"
#include "ui/pages/parts/expression_edit.h"
#include "ui/workspace/workspace.h"

#include <QHeaderView>
#include <algorithm>

namespace fraudlens {

RowsView::RowsView(Workspace& workspace, const char* id)
    : model_(new RowsModel(workspace.activities(), this)),
      filter_(named(new ExpressionEdit(workspace.activities()), "filter", "Filter the rows",
                    "Type a word to find in any cell, or a condition such as amount > 100.")),
      count_(makeLabel({}, "muted")), table_(named(new CopyableTable, "rows", "Rows")) {
    setObjectName(id);
    filter_->setClearButtonEnabled(true);
    table_->setModel(model_);
    table_->setAlternatingRowColors(true);
    QHeaderView* const header = table_->horizontalHeader();
    header->setSectionsClickable(true);

    QPushButton* const save = makeButton(
        "exportRows", "Export rows…", "Save the listed rows as CSV.",
        [this, &workspace] {
            askToSave(this, "Export rows", "rows", {csvFilter, workbookFilter},
                      [this, &workspace](const auto& path) {
                          model_->exportTo(workspace.writes(), path);
                      });
        },
        "link");
    save->setEnabled(false);
    setLayout(down({across({{filter_, 1}, {count_, 1}, save}), filter_->doubts(), {table_, 1}}));

    connect(filter_, &QLineEdit::textChanged, model_, &RowsModel::setFilter);
    connect(filter_, &QLineEdit::textChanged, this, &RowsView::filterChanged);

    connect(header, &QHeaderView::sortIndicatorChanged, model_, &RowsModel::sort);
    connect(model_, &RowsModel::filterRefused, count_, &QLabel::setText);
    connect(model_, &RowsModel::modelReset, this, [this, save] {
        save->setEnabled(model_->rowCount() > 0);
        onListed();
    });
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid() && chosen_ != model_->list().rows[index.row()]) {
                    chosen_ = model_->list().rows[index.row()];
                    emit rowChosen(*chosen_);
                }
            });
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) {
        emit rowActivated(model_->list().rows[index.row()]);
    });
    model_->setLinkedColumns(
        [&workspace](const std::string& column) { return hasEntityView(workspace, column); });
    const auto openLink = [this, &workspace](const QModelIndex& index) {
        if (const std::optional<EntityName> entity = model_->linkAt(index)) {
            showEntity(this, workspace, *entity);
        }
    };
    connect(table_, &QTableView::clicked, this, openLink);
    QAction* const openEntity = table_->addAction(
        "Open its own view", this, [this, openLink] { openLink(table_->currentIndex()); });
    connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, openEntity,
            [this, openEntity](const QModelIndex& index) {
                openEntity->setVisible(model_->linkAt(index).has_value());
            });
    const auto sortAction = [this](const QString& text, Qt::SortOrder order) {
        table_->addAction(text, this,
                          [this, order] { model_->sort(table_->currentIndex().column(), order); });
    };
    sortAction("Sort by this column, lowest first", Qt::AscendingOrder);
    sortAction("Sort by this column, highest first", Qt::DescendingOrder);
}

void RowsView::clear() {
    chosen_.reset();
    model_->clear();
    filter_->clear();
}

void RowsView::pick(Row row) {
    chosen_ = row;
    filter_->clear();
    emit rowChosen(row);
}

void RowsView::followListedData() {
    const RowList& list = model_->list();
    const std::shared_ptr<const Dataset>& known = filter_->dataset();
    if (list.data || !list.table) {
        if (list.data != known) {
            filter_->setData(list.data);
        }
    } else if (!known || known->table != list.table) {
        const auto columnsOnly = std::make_shared<Dataset>();
        columnsOnly->table = list.table;
        filter_->setData(columnsOnly);
    }
}

void RowsView::onListed() {
    followListedData();
    const std::vector<Row>& rows = model_->list().rows;
    count_->setText(!model_->list().table ? ""
                    : rows.empty()
                        ? "No rows here."
                        : qs(formatCount(rows.size(), "row", "rows") + ", numbered from 1"));
    if (const auto& table = model_->list().table) {
        filter_->setPlaceholderText(qs("Filter: a word, or " + exampleCondition(*table)));
    } else {
        fittedHeaders_.clear();
    }
    {
        const QSignalBlocker quiet(table_->horizontalHeader());
        const auto [column, order] = model_->sorting();
        table_->horizontalHeader()->setSortIndicator(column, order);
    }
    if (rows.empty()) {
        chosen_.reset();
        emit emptied();
        return;
    }
    fitColumns();
    placeLeadingColumns();
    const auto kept = std::ranges::find(rows, chosen_);
    table_->selectRow(kept == rows.end() ? 0 : static_cast<int>(kept - rows.begin()));
}

void RowsView::placeLeadingColumns() {
    QHeaderView* const header = table_->horizontalHeader();
    for (int section = 0; header->sectionsMoved() && section < header->count(); ++section) {
        header->moveSection(header->visualIndex(section), section);
    }
    const int first = model_->firstTableColumn();
    int place = std::min(first, 2);
    for (const std::string& name : leading_) {
        if (const auto column = model_->list().table->find(name); column && !name.empty()) {
            header->moveSection(header->visualIndex(first + static_cast<int>(*column)), place++);
        }
    }
}

void RowsView::fitColumns() {
    constexpr int sampledRows = 8;
    constexpr int mostMeasured = 200;
    QStringList headers;
    for (int column = 0; column < std::min(model_->columnCount(), mostMeasured); ++column) {
        headers.push_back(model_->headerData(column, Qt::Horizontal, Qt::EditRole).toString());
    }
    if (std::exchange(fittedHeaders_, headers) == headers) {
        return;
    }
    const QFontMetrics metrics = fontMetrics();
    for (int column = 0; column < headers.size(); ++column) {
        int width = std::max(metrics.horizontalAdvance(headers[column]) + 16,
                             metrics.horizontalAdvance("0000000"));
        for (int row = 0; row < std::min(model_->rowCount(), sampledRows); ++row) {
            const QString cell = model_->index(row, column).data().toString();
            width = std::max(width,
                             cell.trimmed() == "…" ? 430 : metrics.horizontalAdvance(cell + "00"));
        }
        table_->setColumnWidth(column, std::min(width, 430) + 12);
    }
}

} // namespace fraudlens

#include "ui/common/table_views.h"

#include "core/base/format.h"
#include "core/table/sheet_text.h"
#include "ui/common/banner.h"
#include "ui/common/text.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QStandardItemModel>
#include <algorithm>

namespace fraudlens {

CopyableTable::CopyableTable() {
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction("Copy selected rows", this, [this] { copy(false); });
    addAction("Copy all rows", this, [this] { copy(true); });
}

void CopyableTable::copy(bool all) {
    constexpr qsizetype mostCells = 500'000;
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range :
         all ? QItemSelection() : selectionModel()->selection()) {
        ranges.emplace_back(range.top(), range.bottom() + 1);
    }
    if (ranges.empty()) {
        ranges.emplace_back(0, model()->rowCount());
    }
    std::ranges::sort(ranges);
    qsizetype rows = 0;
    for (const auto& [first, end] : ranges) {
        rows += end - first;
    }
    if (rows * model()->columnCount() > mostCells) {
        Banner::above(this).showProblem(qs("Copying is limited to " + formatCount(mostCells) +
                                           " cells. Select fewer rows, or export them."));
        return;
    }
    const auto line = [&](const auto& cellAt) {
        std::vector<std::string> cells(static_cast<std::size_t>(model()->columnCount()));
        for (int column = 0; column < model()->columnCount(); ++column) {
            cells[static_cast<std::size_t>(column)] = cellAt(column).toString().toStdString();
        }
        return sheetLine(cells, '\t');
    };
    std::string text =
        line([&](int column) { return model()->headerData(column, Qt::Horizontal, Qt::EditRole); });
    for (const auto& [first, end] : ranges) {
        for (int row = first; row < end; ++row) {
            text +=
                line([&](int column) { return model()->index(row, column).data(Qt::EditRole); });
        }
    }
    QApplication::clipboard()->setText(qs(text));
}

void CopyableTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy(selectionMode() != ExtendedSelection);
    } else {
        QTableView::keyPressEvent(event);
    }
}

GridTable::GridTable() : items_(new QStandardItemModel(this)) {
    setModel(items_);
}

void GridTable::setGrid(const Grid& grid) {
    items_->setRowCount(grid.empty() ? 0 : static_cast<int>(grid.size()) - 1);
    items_->setColumnCount(grid.empty() ? 0 : static_cast<int>(grid.front().size()));
    for (int line = 0; line < std::ssize(grid); ++line) {
        for (int column = 0; column < items_->columnCount(); ++column) {
            QStandardItem* item =
                line == 0 ? items_->horizontalHeaderItem(column) : items_->item(line - 1, column);
            if (item == nullptr) {
                item = new QStandardItem;
                item->setTextAlignment((column == 0 ? Qt::AlignLeft : Qt::AlignRight) |
                                       Qt::AlignVCenter);
                line == 0 ? items_->setHorizontalHeaderItem(column, item)
                          : items_->setItem(line - 1, column, item);
            }
            item->setText(qs(grid[line][column]));
            if (column == 0) {
                item->setToolTip(plainTip(item->text()));
            }
        }
    }
    fitColumns();
}

void GridTable::fitHeight() {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
                   2 * frameWidth());
}

void GridTable::resizeEvent(QResizeEvent* event) {
    CopyableTable::resizeEvent(event);
    fitColumns();
}

void GridTable::fitColumns() {
    const int columns = items_->columnCount();
    std::vector<int> widths;
    int spare = viewport()->width();
    for (int column = 0; column < columns; ++column) {
        spare -= widths.emplace_back(
            std::max(sizeHintForColumn(column) + 2, horizontalHeader()->sectionSizeHint(column)));
    }
    // A long name gives way before a figure does, and stays whole in its tooltip.
    if (const int least = 8 * fontMetrics().height(); columns > 0 && widths[0] > least) {
        widths[0] = std::max(least, widths[0] + std::min(spare, 0));
    }
    for (int column = 0; column < columns; ++column) {
        setColumnWidth(column, widths[column] + std::max(spare, 0) / columns);
    }
}

} // namespace fraudlens

#pragma once

#include "core/base/grid.h"

#include <QTableView>

class QStandardItemModel;

namespace fraudlens {

/// A read-only table of whole rows, which copy as text that pastes into a spreadsheet.
class CopyableTable : public QTableView {
public:
    CopyableTable();

    /// The selected rows under their header; every row if `all` or if none is selected.
    void copy(bool all);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// Shows a Grid: names to the left, figures to the right.
class GridTable : public CopyableTable {
public:
    GridTable();

    void setGrid(const Grid& grid);
    /// Shares the width out, giving each column at least what its text needs.
    void fitColumns();
    /// As tall as its rows, for a table of a few figures.
    void fitHeight();

    [[nodiscard]] QStandardItemModel& items() const { return *items_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QStandardItemModel* items_;
};

} // namespace fraudlens

#pragma once

#include "ui/workspace/rows_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace fraudlens {

class Workspace;

/// A table of rows that filters, sorts, copies and exports.
class RowsView : public QWidget {
    Q_OBJECT

public:
    RowsView(Workspace& workspace, const char* id);

    [[nodiscard]] RowsModel& model() const { return *model_; }
    /// Forgets the rows, filter and order, for another table.
    void clear();
    /// Selects this row now or when it is next listed.
    void pick(Row row);
    /// Shows one of the table's columns before the others.
    void setLeadingColumn(std::optional<std::size_t> column) { leading_ = column; }

signals:
    void rowChosen(fraudlens::Row row);
    void rowActivated(fraudlens::Row row);
    void emptied();
    void filterChanged();

private:
    void onListed();
    void fitColumns();
    void placeLeadingColumn();

    RowsModel* model_;
    QLineEdit* filter_;
    QLabel* count_;
    QTableView* table_;
    std::optional<Row> chosen_;
    std::optional<std::size_t> leading_;
    QStringList fittedHeaders_;
};

} // namespace fraudlens

#pragma once

#include "ui/workspace/rows_model.h"

#include <QWidget>

class QLabel;

class QTableView;

namespace fraudlens {

class ExpressionEdit;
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
    /// Shows those of these columns that the table has right after the score.
    void setLeadingColumns(std::vector<std::string> names) { leading_ = std::move(names); }

signals:
    void rowChosen(fraudlens::Row row);
    void rowActivated(fraudlens::Row row);
    void emptied();
    void filterChanged();

private:
    void followListedData();
    void onListed();
    void fitColumns();
    void placeLeadingColumns();

    RowsModel* model_;
    ExpressionEdit* filter_;
    QLabel* count_;
    QTableView* table_;
    std::optional<Row> chosen_;
    std::vector<std::string> leading_;
    QStringList fittedHeaders_;
};

} // namespace fraudlens

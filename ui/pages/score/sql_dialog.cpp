#include "ui/pages/score/sql_dialog.h"

#include "core/sql/export.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace fraudlens {

void askToExportSql(QWidget* parent, Workspace& workspace) {
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("sqlDialog");
    dialog->setWindowTitle("Export as SQL");
    dialog->setMinimumWidth(440);
    auto* engine = named(new QComboBox, "engine", "Engine");
    engine->addItems({"DuckDB", "PostgreSQL", "Spark"});
    auto* table = named(new QLineEdit("transactions"), "tableName", "Table");
    auto* form = new QFormLayout;
    form->addRow("&Engine", engine);
    form->addRow("&Table", table);
    const auto accept = [=, &workspace] {
        askToSave(parent, "Export as SQL", "score", {"SQL (*.sql)"},
                  [&workspace, chosen = static_cast<SqlEngine>(engine->currentIndex()),
                   name = table->text().toStdString()](const auto& path) {
                      workspace.exportSql(path, chosen, name);
                  });
        return true;
    };
    dialog->setLayout(down(
        {makeLabel(
             "One SELECT that gives the table's rows with the saved model's score and decision."),
         form,
         makeLabel("Its first lines name the columns that it needs. It stops with a message at a "
                   "cell that it cannot read.",
                   "muted"),
         Stretch(), makeDialogButtons(dialog, accept)},
        12));
    openDialog(dialog);
}

} // namespace fraudlens

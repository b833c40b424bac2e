#include "ui/pages/explore/row_dialog.h"

#include "core/base/format.h"
#include "core/present/explore_words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/entity_dialog.h"
#include "ui/workspace/workspace.h"

#include <QDialog>
#include <QStandardItemModel>

namespace fraudlens {

void showRow(QWidget* parent, Workspace& workspace, Row row, const std::function<void()>& explain) {
    const Dataset& data = *workspace.open()->data;
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("rowDialog");
    dialog->setWindowTitle(qs("Row " + formatCount(data.table->lineOf(row) + 1)));
    dialog->resize(QSize(34, 32) * dialog->fontMetrics().height());

    const Grid cells = rowGrid(data, row);
    auto* table = named(new GridTable, "rowCells", "The row's cells");
    table->setGrid(cells);
    const auto entityAt = [&workspace, cells](int line) -> std::optional<EntityName> {
        const EntityName entity{cells[line + 1][0], cells[line + 1][1]};
        return hasEntityView(workspace, entity.column) && !entity.value.empty()
                   ? std::optional(entity)
                   : std::nullopt;
    };
    for (int line = 0; line < table->items().rowCount(); ++line) {
        if (entityAt(line)) {
            table->items().item(line, 1)->setForeground(table->palette().link());
        }
    }
    for (const auto chosen : {&QTableView::clicked, &QTableView::activated}) {
        QObject::connect(
            table, chosen, dialog, [dialog, &workspace, entityAt](const QModelIndex& index) {
                if (const auto entity = entityAt(index.row()); entity && dialog->isVisible()) {
                    dialog->accept();
                    showEntity(dialog->parentWidget(), workspace, *entity);
                }
            });
    }
    QPushButton* reasons =
        makeButton("rowReasons", "Show its reasons", "Why the chosen model scored it as it did.",
                   [dialog, explain] {
                       dialog->accept();
                       explain();
                   });
    dialog->setLayout(
        down({{makeCard(down({table})), 1},
              across({Stretch(), reasons,
                      makeButton("close", "Close", {}, [dialog] { dialog->accept(); })})},
             8));
    reasons->setVisible(workspace.explainer().entry() != nullptr);
    openDialog(dialog);
}

} // namespace fraudlens

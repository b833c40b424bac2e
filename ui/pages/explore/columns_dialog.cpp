#include "ui/pages/explore/columns_dialog.h"

#include "core/base/format.h"
#include "ui/common/banner.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/source_settings.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>
#include <QStandardItemModel>

namespace fraudlens {
namespace {

class ColumnsDialog : public QDialog {
public:
    ColumnsDialog(QWidget* parent, Workspace& workspace)
        : QDialog(parent->window()), workspace_(workspace) {
        setObjectName("columnsDialog");
        setWindowTitle("Columns");
        resize(std::min(parent->window()->width() - 60, 1400), parent->window()->height() * 5 / 6);
        table_->setModel(items_);
        table_->setSelectionBehavior(QTableView::SelectItems);
        table_->setSelectionMode(QTableView::SingleSelection);
        table_->setAlternatingRowColors(true);
        table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
        table_->horizontalHeader()->setResizeContentsPrecision(100);
        items_->setHorizontalHeaderLabels(
            {"Column", "Kind", "Role", "Feature", "Entity", "Missing", "Sample values", "Why"});
        unit_->addItems({"seconds", "hours", "days", "milliseconds"});
        unit_->setPlaceholderText("not stated");
        QPushButton* reset = makeButton("reset", "&Reset to the guesses", {}, [this] {
            workspace_.edit([](DataChoices& source, const OpenData&) {
                source.roles = {};
                source.read.kinds.clear();
            });
        });
        setLayout(
            down({banner_,
                  makeLabel("Click a kind, a role or a tick to change it, or press Space on it.",
                            "muted"),
                  {makeCard(down({table_})), 1},
                  makeSourceSettings(workspace),
                  across({makeCaption("Positive value"), makePositivePicker(workspace),
                          makeCaption("Time unit"), unit_, Stretch(), reset,
                          makeButton(
                              "close", "Close", {}, [this] { accept(); }, "primary")})},
                 8));
        connect(&workspace, &Workspace::dataChanged, this, &ColumnsDialog::refresh);
        connect(&workspace.activities(), &Activities::problem, banner_, &Banner::showProblem);
        connect(table_, &QTableView::clicked, this, &ColumnsDialog::change);
        connect(new QShortcut(Qt::Key_Space, table_, nullptr, nullptr, Qt::WidgetShortcut),
                &QShortcut::activated, this, [this] { change(table_->currentIndex()); });
        connect(unit_, &QComboBox::textActivated, this, [this](const QString& unit) {
            workspace_.edit([unit](DataChoices& source, const OpenData&) {
                source.roles.timeUnit = parseTimeUnit(unit.toStdString());
            });
        });
        // Enter in a field applies that field alone.
        for (QPushButton* button : findChildren<QPushButton*>()) {
            button->setAutoDefault(false);
        }
        refresh();
        table_->setCurrentIndex(items_->index(0, RoleField));
        table_->setFocus();
    }

private:
    enum Field {
        NameField,
        KindField,
        RoleField,
        FeatureField,
        EntityField,
        MissingField,
        SampleField,
        WhyField
    };

    void refresh() {
        const OpenData& open = *workspace_.open();
        const ColumnList& columns = open.table().columns;
        banner_->hide();
        items_->setRowCount(static_cast<int>(columns.size()));
        for (int row = 0; row < items_->rowCount(); ++row) {
            const Column& column = columns[row];
            const ColumnRole& role = open.roles.columns[row];
            QStringList samples;
            for (const std::string& value : sampleValues(column, 3)) {
                const qsizetype most = column.kind == ColumnKind::Number ? 9 : 20;
                samples.push_back(qs(value).size() > most ? qs(value).left(most - 1) + "…"
                                                          : qs(value));
            }
            const QStringList cells{qs(column.name),
                                    capitalised(nameOf(column.kind)) + " ▾",
                                    capitalised(nameOf(role.role)) + " ▾",
                                    role.feature ? "☑ yes" : "☐ no",
                                    role.entity ? "☑ yes" : "☐ no",
                                    qs(formatCount(column.missing)),
                                    samples.join(", "),
                                    qs(role.reason)};
            for (int field = 0; field < cells.size(); ++field) {
                items_->setData(items_->index(row, field), cells[field]);
                items_->setData(items_->index(row, field), plainTip(cells[field]), Qt::ToolTipRole);
            }
        }
        table_->setColumnHidden(EntityField, !open.roles.timeUnit);
        table_->resizeColumnsToContents();
        for (int field = NameField; field < WhyField; ++field) {
            table_->setColumnWidth(field, std::min(table_->columnWidth(field) + 12, width() / 5));
        }
        table_->setColumnWidth(
            WhyField, std::max(280, width() - 60 - table_->columnViewportPosition(WhyField)));
        table_->setWordWrap(items_->rowCount() <= 500);
        if (table_->wordWrap()) {
            table_->verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 6);
            table_->resizeRowsToContents();
        }

        unit_->setEnabled(open.roles.time && !open.data->timesAreDates);
        unit_->setCurrentIndex(
            open.roles.timeUnit ? unit_->findText(qs(nameOf(*open.roles.timeUnit))) : -1);
    }

    template <class Choice, class Apply>
    void offer(const QModelIndex& cell, std::initializer_list<Choice> choices, Choice current,
               const Apply& apply) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const Choice choice : choices) {
            QAction* action = menu->addAction(capitalised(nameOf(choice)), this,
                                              [apply, choice] { apply(choice); });
            action->setCheckable(true);
            action->setChecked(choice == current);
        }
        menu->popup(table_->viewport()->mapToGlobal(table_->visualRect(cell).bottomLeft()));
    }

    void change(const QModelIndex& cell) {
        const std::shared_ptr<const OpenData> open = workspace_.open();
        const auto column = static_cast<std::size_t>(cell.row());
        if (cell.column() == FeatureField) {
            workspace_.setFeature(column, !open->roles.columns[column].feature);
        } else if (cell.column() == EntityField) {
            workspace_.edit([column](DataChoices& source, const OpenData& now) {
                source.roles =
                    withEntity(now.table(), now.roles, column, !now.roles.columns[column].entity);
            });
        } else if (cell.column() == RoleField) {
            using enum Role;
            offer(cell, {Label, LabelTime, Amount, Time, Group, Fold, Feature, Ignored},
                  open->roles.columns[column].role,
                  [this, column](Role role) { workspace_.setRole(column, role); });
        } else if (cell.column() == KindField) {
            using enum ColumnKind;
            offer(cell, {Number, Category, DateTime, Text}, open->table().columns[column].kind,
                  [this, name = open->table().columns[column].name](ColumnKind kind) {
                      workspace_.edit([name, kind](DataChoices& source, const OpenData&) {
                          source.read.kinds[name] = kind;
                      });
                  });
        }
    }

    Workspace& workspace_;
    Banner* banner_ = new Banner;
    QStandardItemModel* items_ = new QStandardItemModel(this);
    QTableView* table_ = named(new CopyableTable, "columns", "Columns");
    QComboBox* unit_ =
        named(new QComboBox, "timeUnit", "Time unit", "What one step of a numeric time column is.");
};

} // namespace

void showColumns(QWidget* parent, Workspace& workspace) {
    openDialog(new ColumnsDialog(parent, workspace));
}

QComboBox* makePositivePicker(Workspace& workspace) {
    constexpr int mostListed = 1000;
    auto* picker = named(new QComboBox, "positive", "Positive value",
                         "The class to look for. All other classes count as negative.");
    picker->setPlaceholderText("Pick one");
    picker->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto follow = [&workspace, picker] {
        const Roles& roles = workspace.open()->roles;
        picker->clear();
        for (const auto& [value, count] : roles.classes) {
            if (picker->count() < mostListed || value == roles.positive) {
                picker->addItem(qs(value).left(40) +
                                    qs(" (" + formatCount(count, "row", "rows") + ")"),
                                qs(value));
            }
        }
        // The commonest of many classes is often the one that is not looked for.
        if (roles.classes.size() > 2) {
            const std::string& usual =
                roles.labelRule.allBut ? roles.labelRule.value : roles.classes.front().value;
            picker->addItem("All but " + qs(usual).left(40), QStringList{qs(usual)});
        }
        picker->setEnabled(roles.classes.size() > 1);
        picker->setCurrentIndex(roles.labelRule.allBut ? picker->count() - 1
                                : roles.positive       ? picker->findData(qs(*roles.positive))
                                                       : -1);
    };
    QObject::connect(&workspace, &Workspace::dataChanged, picker, follow);
    QObject::connect(picker, &QComboBox::activated, picker, [&workspace, picker] {
        workspace.edit([value = picker->currentData()](DataChoices& source, const OpenData&) {
            source.roles.positive = source.roles.negative = std::nullopt;
            (value.typeId() == QMetaType::QStringList ? source.roles.negative
                                                      : source.roles.positive) =
                value.toString().toStdString();
        });
    });
    if (workspace.open()) {
        follow();
    }
    return picker;
}

} // namespace fraudlens

#include "ui/pages/explore/new_column_dialog.h"

#include "core/features/new_columns.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/expression_edit.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>

namespace fraudlens {
namespace {

class NewColumnDialog : public QDialog {
public:
    NewColumnDialog(QWidget* parent, Workspace& workspace)
        : QDialog(parent->window()), workspace_(workspace), dataset_(workspace.open()->data),
          which_(named(new QComboBox, "whichColumn", "Column",
                       "Pick an earlier one to change or remove it.")),
          name_(named(new QLineEdit, "columnName", "Name")),
          formula_(named(new ExpressionEdit(workspace.activities(), ExpressionEdit::Reads::Formula),
                         "formula", "Formula")),
          isFeature_(named(new QCheckBox("&Use it as a feature"), "isFeature", {},
                           "It is not used if it is made from the label, or from a column that "
                           "gives the label away.")),
          remove_(
              makeButton("removeColumn", "&Remove", "Remove this column.", [this] { remove(); })),
          fault_(named(makeLabel({}, "problem"), "columnFault", {})) {
        setObjectName("newColumnDialog");
        setWindowTitle("New column");
        resize(680, 340);
        name_->setMaxLength(100);
        remove_->setAutoDefault(false);
        for (const NewColumn& column : made()) {
            which_->addItem(qs(column.name));
        }
        which_->addItem("Add another");
        which_->setCurrentIndex(which_->count() - 1);
        auto* form = new QFormLayout;
        if (made().empty()) {
            which_->setParent(this);
            which_->hide();
            remove_->setParent(this);
            remove_->hide();
        } else {
            form->addRow("Column", across({{which_, 1}, remove_}));
        }
        form->addRow("&Name", name_);
        form->addRow("&Formula", formula_);
        formula_->status()->setAlignment(Qt::AlignTop);
        form->addRow("", formula_->status());
        form->addRow("", isFeature_);
        setLayout(
            down({makeLabel(
                      "Work it out from other columns, as in amount / credit_limit, left(card, 6), "
                      "domain(email), days(opened, time) or billing != shipping.",
                      "muted"),
                  form, fault_, Stretch(), makeDialogButtons(this, [this] { return save(); })},
                 12));
        connect(which_, &QComboBox::currentIndexChanged, this, &NewColumnDialog::showChosen);
        for (QLineEdit* field : std::initializer_list<QLineEdit*>{name_, formula_}) {
            connect(field, &QLineEdit::textChanged, fault_, &QWidget::hide);
        }
        showChosen();
        name_->setFocus();
    }

private:
    [[nodiscard]] const std::vector<NewColumn>& made() const {
        return dataset_->roles.choices.newColumns;
    }
    [[nodiscard]] std::size_t place() const {
        return static_cast<std::size_t>(which_->currentIndex());
    }

    void showChosen() {
        const bool exists = place() < made().size();
        const NewColumn column = exists ? made()[place()] : NewColumn();
        name_->setText(qs(column.name));
        formula_->setText(qs(column.formula));
        formula_->setData(dataset_, [own = place()](const Dataset& dataset) {
            return formulaScopeOf(dataset, own);
        });
        isFeature_->setChecked(!exists || isWanted(dataset_->roles.choices, column.name));
        remove_->setEnabled(exists);
        showText(fault_, {});
    }

    bool save() {
        const NewColumn column{name_->text().simplified().toStdString(),
                               formula_->text().trimmed().toStdString()};
        formula_->setText(qs(column.formula));
        return apply(
            [own = place(), column, isFeature = isFeature_->isChecked()](const Dataset& dataset) {
                return withNewColumn(dataset, own, column, isFeature);
            });
    }

    void remove() {
        if (apply([own = place()](const Dataset& dataset) {
                return withoutNewColumn(dataset, own);
            })) {
            accept();
        }
    }

    bool apply(const std::function<RoleChoices(const Dataset&)>& change) {
        if (workspace_.isChangingData()) {
            showText(fault_, "The last change is still being applied. Try again in a moment.");
            return false;
        }
        dataset_ = workspace_.open()->data;
        try {
            workspace_.setNewColumns(change(*dataset_));
            return true;
        } catch (const FilterError& error) {
            showText(fault_, formula_->text().isEmpty() ? "Type a formula." : "");
            formula_->pointAt(error);
        } catch (const InputError& error) {
            showText(fault_, error.what());
        }
        return false;
    }

    Workspace& workspace_;
    std::shared_ptr<const Dataset> dataset_;
    QComboBox* which_;
    QLineEdit* name_;
    ExpressionEdit* formula_;
    QCheckBox* isFeature_;
    QPushButton* remove_;
    QLabel* fault_;
};

} // namespace

void askForNewColumn(QWidget* parent, Workspace& workspace) {
    openDialog(new NewColumnDialog(parent, workspace));
}

} // namespace fraudlens

#include "ui/pages/evaluate/rule_dialog.h"

#include "core/fitting/given_scores.h"
#include "core/table/row_filter.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/name_completion.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace fraudlens {

void askForRule(QWidget* parent, Workspace& workspace) {
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("ruleDialog");
    dialog->setWindowTitle("Test a rule");
    dialog->resize(640, 190);
    auto* text = named(new QLineEdit, "rule", "Rule");
    const Dataset& data = *workspace.open()->data;
    text->setPlaceholderText(
        qs(exampleCondition(*data.table) +
           (data.derived ? " or " + data.derived->columns.front().name + " >= 3" : "")));
    completeNames(text, workspace);
    auto* current = named(new QCheckBox("This is our &current practice"), "isCurrent", {},
                          "The report says what the model gains over it.");
    QLabel* fault = named(makeLabel({}, "problem"), "ruleFault", {});
    fault->hide();
    const auto accept = [=, &workspace] {
        const Entry entry = ruleEntry(text->text().simplified().toStdString());
        try {
            std::ignore = ruleTest(*workspace.open()->data, entry.id);
        } catch (const FilterError& error) {
            showText(fault, error.what());
            text->setText(qs(entry.id));
            text->setFocus();
            text->setSelection(
                static_cast<int>(qs(entry.id.substr(0, error.start)).size()),
                static_cast<int>(qs(entry.id.substr(error.start, error.length)).size()));
            return false;
        }
        if (current->isChecked()) {
            workspace.tuner().setCurrentPractice(entry.id);
        }
        workspace.evaluation().addEntry(entry);
        return true;
    };
    dialog->setLayout(down(
        {makeLabel("Compare columns with = != < <= > >=, and join the "
                   "conditions with and, or, not and brackets. Column names complete as you type.",
                   "muted"),
         text, fault, current, Stretch(), makeDialogButtons(dialog, accept)},
        12));
    openDialog(dialog);
}

} // namespace fraudlens

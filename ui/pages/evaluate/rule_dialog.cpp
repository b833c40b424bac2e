#include "ui/pages/evaluate/rule_dialog.h"

#include "core/fitting/given_scores.h"
#include "core/table/row_filter.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/expression_edit.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace fraudlens {
namespace {

/// Why the rule cannot stand at this place beside the other entries; empty if it can.
QString clashOf(const Entry& rule, std::size_t place, std::span<const ListedEntry> entries) {
    for (std::size_t other = 0; other < entries.size(); ++other) {
        const Entry& kept = entries[other].entry;
        if (other != place && kept.id == rule.id) {
            return "This condition is already kept, as " + qs(entryName(kept)) + ".";
        }
        if (other != place && !rule.name.empty() && kept.name == rule.name) {
            return "Another rule has this name.";
        }
    }
    return {};
}

void showRuleDialog(QWidget* parent, Workspace& workspace, std::size_t place, const Entry& before) {
    auto* dialog = new QDialog(parent->window());
    dialog->setObjectName("ruleDialog");
    dialog->setWindowTitle(before.id.empty() ? "Test a rule" : "Edit the rule");
    dialog->resize(640, 290);
    auto* name = named(new QLineEdit(qs(before.name)), "ruleName", "Name",
                       "Shown in legends, tables and the report.");
    name->setMaxLength(40);
    auto* text = named(new ExpressionEdit(workspace.activities()), "rule", "Rule");
    const Dataset& data = *workspace.open()->data;
    text->setPlaceholderText(
        qs(exampleCondition(*data.table) +
           (data.hasHistory() ? " or " + data.derived->columns.front().name + " >= 3" : "")));
    text->setText(qs(before.subject));
    text->setData(workspace.open()->data, ruleScopeOf);
    auto* current = named(new QCheckBox("This is our &current practice"), "isCurrent", {},
                          "The report says what the model gains over it.");
    const bool wasCurrent =
        !before.id.empty() && workspace.tuner().setup().currentPractice == before.id;
    current->setChecked(wasCurrent);
    auto* onAllRows = named(new QCheckBox("It was chosen while looking at &all rows"),
                            "chosenOnAllRows", {}, "Its figures then flatter it, and say so.");
    onAllRows->setChecked(before.chosenOnAllRows);
    QLabel* fault = named(makeLabel({}, "problem"), "ruleFault", {});
    fault->hide();
    const auto accept = [=, &workspace] {
        Entry entry = ruleEntry(text->text().trimmed().toStdString());
        entry.name = name->text().simplified().toStdString();
        entry.chosenOnAllRows = onAllRows->isChecked();
        try {
            checkRule(*workspace.open()->data, entry.id);
        } catch (const FilterError& error) {
            // Its status has the fault.
            text->setText(qs(entry.id));
            text->pointAt(error);
            return false;
        }
        showText(fault, clashOf(entry, place, workspace.evaluation().entries()));
        if (!fault->isHidden()) {
            return false;
        }
        if (current->isChecked() || wasCurrent) {
            workspace.tuner().setCurrentPractice(current->isChecked() ? entry.id : "");
        }
        workspace.evaluation().replaceEntry(place, entry);
        return true;
    };
    dialog->setLayout(down(
        {makeLabel(
             "Compare columns with = != < <= > >=, and join the "
             "conditions with and, or, not and brackets. Names and values complete as you type.",
             "muted"),
         text, text->status(), across({makeCaption("Name"), {name, 1}}), fault, current, onAllRows,
         Stretch(), makeDialogButtons(dialog, accept)},
        12));
    openDialog(dialog);
}

} // namespace

void askForRule(QWidget* parent, Workspace& workspace) {
    const std::vector<ListedEntry>& entries = workspace.evaluation().entries();
    showRuleDialog(parent, workspace, entries.size(), {.name = unusedName(entries, "Rule")});
}

void editRule(QWidget* parent, Workspace& workspace, std::size_t place) {
    showRuleDialog(parent, workspace, place, workspace.evaluation().entries().at(place).entry);
}

} // namespace fraudlens

#include "ui/pages/evaluate/policy_panel.h"

#include "core/present/rule_words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/rule_dialog.h"
#include "ui/workspace/workspace.h"

#include <QPushButton>
#include <QStandardItemModel>

namespace fraudlens {
namespace {

class PolicyPanel : public QWidget {
public:
    explicit PolicyPanel(Workspace& workspace) : workspace_(workspace) {
        table_->setSelectionMode(QTableView::SingleSelection);
        QPushButton* add = makeButton(
            "newPolicyRule", "Add…", "Add a rule that allows, reviews or blocks.",
            [this] { askForRule(this, workspace_, Decision::Review); }, "link");
        QPushButton* edit = makeButton(
            "editPolicyRule", "Edit…", "Change the highlighted rule, its name or what it does.",
            [this] { editPolicyRule(this, workspace_, currentPlace()); }, "link");
        QPushButton* remove = makeButton(
            "removePolicyRule", "Remove", "Remove the highlighted rule.",
            [this] {
                std::vector<PolicyRule> rules = workspace_.tuner().aim().rules;
                rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(currentPlace()));
                workspace_.tuner().setRules(std::move(rules));
            },
            "link");
        setLayout(down({makeCard(down({{table_, 1}, across({{note_, 1}, add, edit, remove})}))}));
        connect(table_, &QTableView::activated, edit, &QPushButton::click);
        connect(&workspace.tuner(), &Tuner::thresholdChanged, this, &PolicyPanel::refresh);
        connect(&workspace.tuner(), &Tuner::rulesChanged, this, &PolicyPanel::refresh);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    [[nodiscard]] std::size_t currentPlace() const {
        return static_cast<std::size_t>(std::max(table_->currentIndex().row(), 0));
    }

    void refresh() {
        if (!isVisible()) {
            return;
        }
        const Tuner& tuner = workspace_.tuner();
        const Setup setup = tuner.setup();
        const Comparison* comparison =
            tuner.chosen() != nullptr ? tuner.comparison().get() : nullptr;
        table_->setGrid(policyRuleGrid(comparison, setup));
        note_->setText(comparison != nullptr ? qs(policyRuleFootnote(*comparison, setup))
                                             : "Press Run to see what each rule adds.");
        QStandardItemModel& items = table_->items();
        QFont bold = font();
        bold.setBold(true);
        for (int row = 0; row < std::ssize(setup.aim.rules); ++row) {
            items.item(row)->setToolTip(plainTip(qs(setup.aim.rules[row].condition)));
            for (int column = 0; column < items.columnCount(); ++column) {
                items.item(row, column)->setFont(column + 1 == items.columnCount() ? bold : font());
            }
        }
        table_->fitColumns();
        table_->selectRow(table_->currentIndex().isValid() ? table_->currentIndex().row()
                                                           : items.rowCount() - 1);
    }

    Workspace& workspace_;
    GridTable* table_ = named(new GridTable, "policyRules", "The policy's rules");
    QLabel* note_ = named(makeLabel({}, "muted"), "policyNote", {});
};

} // namespace

QWidget* makePolicyPanel(Workspace& workspace) {
    return new PolicyPanel(workspace);
}

} // namespace fraudlens

#include "ui/pages/evaluate/rules_panel.h"

#include "core/present/rule_words.h"
#include "ui/common/colours.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/rule_dialog.h"
#include "ui/workspace/workspace.h"

#include <QStandardItemModel>

namespace fraudlens {
namespace {

class RulesPanel : public QWidget {
public:
    explicit RulesPanel(Workspace& workspace) : workspace_(workspace) {
        table_->setSelectionMode(QTableView::SingleSelection);
        table_->setIconSize({10, 10});
        QPushButton* add = makeButton(
            "newRule", "Add…", "Test another rule.", [this] { askForRule(this, workspace_); },
            "link");
        QPushButton* edit = makeButton(
            "editRule", "Edit…", "Change the highlighted rule or its name.",
            [this] { editRule(this, workspace_, currentPlace()); }, "link");
        QPushButton* remove = makeButton(
            "removeRule", "Remove", "Remove the highlighted rule.",
            [this] { workspace_.evaluation().removeEntry(currentPlace()); }, "link");
        setLayout(down({makeCard(down({{table_, 1}, across({{note_, 1}, add, edit, remove})}))}));

        connect(table_, &QTableView::activated, edit, &QPushButton::click);
        connect(&workspace.tuner(), &Tuner::comparisonChanged, this, &RulesPanel::refresh);
        connect(&workspace.evaluation(), &Evaluation::entriesChanged, this, &RulesPanel::refresh);
    }

private:
    [[nodiscard]] std::size_t currentPlace() const {
        return places_.at(static_cast<std::size_t>(table_->currentIndex().row()));
    }

    void refresh() {
        const Setup setup = workspace_.tuner().setup();
        const Comparison* comparison = workspace_.tuner().comparison().get();
        const std::size_t before = places_.size();
        table_->setGrid(ruleGrid(comparison, setup));
        note_->setText(comparison != nullptr ? qs(ruleFootnote(*comparison, setup))
                                             : "Press Run to see what each rule catches.");
        places_.clear();
        for (std::size_t place = 0; place < setup.entries.size(); ++place) {
            if (const Entry& entry = setup.entries[place].entry; isComparedRule(entry)) {
                showRule(*table_->items().item(static_cast<int>(places_.size())), entry);
                places_.push_back(place);
            }
        }
        table_->fitColumns();
        if (places_.size() > before || !table_->currentIndex().isValid()) {
            table_->selectRow(static_cast<int>(places_.size()) - 1);
        }
    }

    void showRule(QStandardItem& item, const Entry& rule) const {
        if (!rule.name.empty()) {
            item.setText(item.text() + ":  " + qs(rule.subject));
        }
        item.setToolTip(plainTip(qs(rule.subject)));
        item.setData(entryLook(workspace_.evaluation().entries(), rule.id).colour,
                     Qt::DecorationRole);
    }

    Workspace& workspace_;
    std::vector<std::size_t> places_; ///< Of each line's rule among the entries.
    GridTable* table_ = named(new GridTable, "rules", "Kept rules");
    QLabel* note_ = named(makeLabel({}, "muted"), "rulesNote", {});
};

} // namespace

QWidget* makeRulesPanel(Workspace& workspace) {
    return new RulesPanel(workspace);
}

} // namespace fraudlens

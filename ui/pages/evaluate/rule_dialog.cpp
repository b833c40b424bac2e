#include "ui/pages/evaluate/rule_dialog.h"

#include "core/features/feature_terms.h"
#include "core/io/read_table.h"
#include "core/table/expression_syntax.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/expression_edit.h"
#include "ui/workspace/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>

namespace fraudlens {
namespace {

/// A rule as the dialog shows it. With an action it belongs to the policy, and else to the entries.
struct KeptRule {
    Entry entry;
    Ruling action;
    std::optional<std::size_t> place; ///< Unset for a new one.
};

class RuleDialog : public QDialog {
public:
    RuleDialog(QWidget* parent, Workspace& workspace, KeptRule before)
        : QDialog(parent->window()), workspace_(workspace), before_(std::move(before)) {
        setObjectName("ruleDialog");
        setWindowTitle(before_.place ? "Edit the rule" : "Add a rule");
        resize(660, 330);
        const Entry& rule = before_.entry;
        const Dataset& dataset = *workspace.open()->data;
        name_->setText(qs(rule.name));
        name_->setMaxLength(40);
        text_->setPlaceholderText(
            qs(exampleCondition(*dataset.table) +
               (dataset.hasHistory() ? " or " + dataset.derived->columns.front().name + " >= 3"
                                     : "")));
        text_->setText(qs(rule.subject));
        text_->setData(workspace.open()->data, ruleScopeOf);
        use_->addItems({"Only compare it with the models", "Allow these rows, whatever their score",
                        "Send these rows to review", "Block these rows"});
        current_->setChecked(wasCurrent());
        onAllRows_->setChecked(rule.chosenOnAllRows);
        fault_->hide();
        QPushButton* list = makeButton(
            "ruleList", "A list in a file…",
            "Test whether a column's value is in a file, such as a list of stolen cards.",
            [this] {
                askToOpen(this, "Open a list of values", {tableFilter},
                          [this](const auto& path) { insertList(path); });
            },
            "link");
        setLayout(down(
            {makeLabel("Compare columns with = != < <= > >=, and join the conditions with and, or, "
                       "not and brackets. Names and values complete as you type.",
                       "muted"),
             across({{text_, 1}, list}), text_->status(),
             across({makeCaption("Name"), {name_, 1}, makeCaption("Use"), {use_, 1}}), fault_,
             current_, onAllRows_, Stretch(), makeDialogButtons(this, [this] { return keep(); })},
            12));
        connect(use_, &QComboBox::currentIndexChanged, this, [this] {
            current_->setEnabled(!action());
            onAllRows_->setEnabled(!action());
        });
        use_->setCurrentIndex(before_.action ? 1 + static_cast<int>(*before_.action) : 0);
    }

private:
    [[nodiscard]] Ruling action() const {
        return use_->currentIndex() == 0 ? std::nullopt
                                         : Ruling(static_cast<Decision>(use_->currentIndex() - 1));
    }

    [[nodiscard]] bool wasCurrent() const {
        return before_.place && !before_.action &&
               workspace_.tuner().setup().currentPractice == before_.entry.id;
    }

    void insertList(const std::filesystem::path& path) {
        const OpenData& open = *workspace_.open();
        if (const auto column = columnToList(open.table(), path, open.roles.group);
            column && text_->text().trimmed().isEmpty()) {
            text_->setText(qs(nameInCondition(open.table().columns[*column].name)));
        }
        text_->insert(qs(" in file(" + inQuotes(path.string(), '"') + ")"));
        text_->setFocus();
    }

    /// Why the rule cannot stand beside the others; empty if it can.
    [[nodiscard]] QString clashOf(const Entry& rule) const {
        const Setup setup = workspace_.tuner().setup();
        std::vector<KeptRule> others;
        others.reserve(setup.entries.size() + setup.aim.rules.size());
        for (std::size_t place = 0; place < setup.entries.size(); ++place) {
            others.push_back({setup.entries[place].entry, {}, place});
        }
        for (std::size_t place = 0; place < setup.aim.rules.size(); ++place) {
            const PolicyRule& kept = setup.aim.rules[place];
            others.push_back({ruleEntry(kept.condition), kept.action, place});
            others.back().entry.name = kept.name;
        }
        for (const KeptRule& other : others) {
            if (other.place == before_.place &&
                other.action.has_value() == before_.action.has_value()) {
                continue;
            }
            if (other.entry.id == rule.id && other.action.has_value() == action().has_value()) {
                return "This condition is already kept, as " + qs(entryName(other.entry)) + ".";
            }
            if (!rule.name.empty() && other.entry.name == rule.name) {
                return "Another rule has this name.";
            }
        }
        return isRulesAlone(rule) ? "This name stands for the policy's rules together." : "";
    }

    bool keep() {
        Entry entry = ruleEntry(text_->text().trimmed().toStdString());
        entry.name = name_->text().simplified().toStdString();
        entry.chosenOnAllRows = onAllRows_->isChecked();
        try {
            checkRule(*workspace_.open()->data, entry.id);
        } catch (const FilterError& error) {
            // Its status has the fault.
            text_->setText(qs(entry.id));
            text_->pointAt(error);
            return false;
        }
        showText(fault_, clashOf(entry));
        if (!fault_->isHidden()) {
            return false;
        }
        if (const bool isCurrent = !action() && current_->isChecked(); isCurrent || wasCurrent()) {
            workspace_.tuner().setCurrentPractice(isCurrent ? entry.id : "");
        }
        Evaluation& evaluation = workspace_.evaluation();
        const bool wasEntry = before_.place && !before_.action;
        if (!action()) {
            evaluation.replaceEntry(wasEntry ? *before_.place : evaluation.entries().size(), entry);
        } else if (wasEntry) {
            evaluation.removeEntry(*before_.place);
        }
        if (action() || before_.action) {
            changePolicy(entry);
        }
        return true;
    }

    void changePolicy(const Entry& entry) {
        std::vector<PolicyRule> rules = workspace_.tuner().aim().rules;
        auto place = rules.end();
        if (before_.action && before_.place) {
            place = rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(*before_.place));
        }
        if (const Ruling chosen = action()) {
            rules.insert(place, {*chosen, entry.subject, entry.name});
        }
        workspace_.tuner().setRules(std::move(rules));
    }

    Workspace& workspace_;
    KeptRule before_;
    QLineEdit* name_ = named(new QLineEdit, "ruleName", "Name",
                             "Shown in legends, tables, reasons and the report.");
    ExpressionEdit* text_ = named(new ExpressionEdit(workspace_.activities()), "rule", "Rule");
    QComboBox* use_ = named(new QComboBox, "ruleUse", "What the rule does",
                            "A rule that allows, reviews or blocks counts in every figure, and is "
                            "saved with the model.");
    QCheckBox* current_ = named(new QCheckBox("This is our &current practice"), "isCurrent", {},
                                "The report compares the model with this rule.");
    QCheckBox* onAllRows_ =
        named(new QCheckBox("It was chosen while looking at &all rows"), "chosenOnAllRows", {},
              "Its figures are then optimistic, and are marked so.");
    QLabel* fault_ = named(makeLabel({}, "problem"), "ruleFault", {});
};

} // namespace

void askForRule(QWidget* parent, Workspace& workspace, Ruling action) {
    openDialog(new RuleDialog(parent, workspace,
                              {{.name = unusedName(workspace.tuner().setup(), "Rule")}, action}));
}

void editRule(QWidget* parent, Workspace& workspace, std::size_t place) {
    openDialog(new RuleDialog(parent, workspace,
                              {workspace.evaluation().entries().at(place).entry, {}, place}));
}

void editPolicyRule(QWidget* parent, Workspace& workspace, std::size_t place) {
    const PolicyRule& rule = workspace.tuner().aim().rules.at(place);
    openDialog(new RuleDialog(
        parent, workspace, {{.subject = rule.condition, .name = rule.name}, rule.action, place}));
}

} // namespace fraudlens

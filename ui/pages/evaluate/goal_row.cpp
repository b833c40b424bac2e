#include "ui/pages/evaluate/goal_row.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "ui/common/widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace fraudlens {

std::optional<double> typedNumber(const QLineEdit* box, bool percent) {
    const QString text = box->text().remove('%').trimmed();
    if (text.isEmpty()) {
        return std::nullopt;
    }
    const std::optional<double> value = parseExact(text.toStdString() + (percent ? "e-2" : ""));
    if (!value) {
        throw InputError("\"" + text.toStdString() +
                         "\" is not a number. Write it as in 1500 or 2.5.");
    }
    return value;
}

void showNumber(QLineEdit* box, std::optional<double> value, bool percent) {
    if (!box->isModified()) {
        box->setText(!value    ? QString()
                     : percent ? QString::number(100 * *value, 'g', 12)
                               : qs(numberText(*value)));
        box->setCursorPosition(0);
    }
}

void onceEdited(QLineEdit* box, const std::function<void()>& then) {
    QObject::connect(box, &QLineEdit::editingFinished, box, [box, then] {
        if (box->isModified()) {
            box->setModified(false);
            then();
        }
    });
}

GoalRow::GoalRow(const std::string& id, const QString& name, const QString& help,
                 bool (*offers)(const GoalSpec&), const std::function<void()>& onChange)
    : kind_(named(makeNarrowCombo(), id.c_str(), name, help)),
      value_(named(new QLineEdit, (id + "Value").c_str(), name + ": its number")),
      unit_(makeCaption("%")) {
    for (int place = 0; place < std::ssize(goalSpecs()); ++place) {
        if (offers(goalSpecs()[place])) {
            kind_->addItem({}, place);
        }
    }
    setWording({});
    value_->setFixedWidth(56);
    setLayout(across({{kind_, 1}, value_, unit_}));
    connect(kind_, &QComboBox::activated, this, [this, onChange] {
        const Goal goal = goalOfKind();
        value_->setModified(false);
        showNumber(value_, goal.spec->usualValue, goal.isShare());
        showKind();
        onChange();
    });
    onceEdited(value_, onChange);
}

void GoalRow::setWording(const Wording& words) {
    for (int place = 0; place < kind_->count(); ++place) {
        kind_->setItemText(place,
                           capitalised(goalSpecs()[kind_->itemData(place).toInt()].label(words)));
    }
}

void GoalRow::setGoal(const Goal& goal) {
    kind_->setCurrentIndex(
        std::max(0, kind_->findData(static_cast<int>(goal.spec - goalSpecs().data()))));
    showNumber(value_, goal.value, goal.isShare());
    showKind();
}

Goal GoalRow::goal() const {
    Goal goal = goalOfKind();
    if (goal.hasValue()) {
        goal.value = typedNumber(value_, goal.isShare()).value_or(-1);
    }
    if ((goal.value < 0 && !goal.isFixed()) || (goal.isShare() && goal.value > 1)) {
        throw InputError(goal.isShare() ? "State a percentage from 0 to 100."
                                        : "State a budget of 0 or more.");
    }
    return goal;
}

Goal GoalRow::goalOfKind() const {
    return {&goalSpecs()[kind_->currentData().toInt()]};
}

void GoalRow::showKind() {
    value_->setVisible(goalOfKind().hasValue());
    unit_->setVisible(goalOfKind().isShare());
}

} // namespace fraudlens

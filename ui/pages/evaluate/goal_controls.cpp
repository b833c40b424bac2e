#include "ui/pages/evaluate/goal_controls.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/fitting/catalogue.h"
#include "ui/common/widgets.h"
#include "ui/workspace/tuner.h"

#include <QComboBox>
#include <QLineEdit>

namespace fraudlens {
namespace {

/// Nothing for an empty box. A percentage is read as its decimal text, so 99.9% is exactly 0.999.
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

QString shownNumber(std::optional<double> value, bool percent) {
    return value ? QString::number(*value * (percent ? 100 : 1), 'g', 12) : QString();
}

} // namespace

GoalControls::GoalControls(Tuner& tuner)
    : tuner_(tuner),
      kind_(named(new QComboBox, "goal", "Goal", "What the threshold should achieve.")),
      value_(named(new QLineEdit, "goalValue", "The goal's number")), unit_(makeCaption("%")),
      cost_(named(new QLineEdit, "reviewCost", "Cost of one review",
                  "What reviewing one alert costs, in the amounts' currency.")),
      share_(named(new QLineEdit, "trueShare", "True share in percent",
                   "If this file is a sample: the real share of positives. Every figure is "
                   "reweighted to it.")),
      refusal_(named(makeLabel({}, "problem"), "refusal", {})) {
    for (const GoalSpec& spec : goalSpecs()) {
        kind_->addItem(capitalised(spec.label({})));
    }
    cost_->setPlaceholderText("none");
    share_->setPlaceholderText("as in file");
    value_->setFixedWidth(64);
    refusal_->hide();
    QPushButton* go =
        makeButton("goToGoal", "&Go to goal", "Move the slider back to the goal's threshold.",
                   [this] { apply(); });
    QPushButton* byAmount = makeButton(
        "rankByLoss", "Rank by expected loss, to save more",
        "Runs this model again with its probability times the amount as the score.",
        [this] {
            Entry entry = tuner_.chosen()->result.entry;
            entry.byAmount = true;
            emit tuner_.entryWanted(entry);
        },
        "link");
    byAmount->hide();
    connect(&tuner, &Tuner::comparisonChanged, byAmount, [this, byAmount] {
        const Standing* chosen = tuner_.chosen();
        byAmount->setVisible(tuner_.aim().goal.spec->countsMoney && chosen != nullptr &&
                             !chosen->result.entry.byAmount &&
                             chosen->result.entry.spec().usesLabels);
    });
    setLayout(down({across({{kind_, 1}, value_, unit_, go}),
                    across({makeCaption("Review cost", "muted"), cost_,
                            makeCaption("True share", "muted"), share_, makeCaption("%", "muted")}),
                    byAmount, refusal_}));

    connect(kind_, &QComboBox::activated, this, [this] {
        const Goal goal = goalOfKind();
        value_->setText(shownNumber(goal.spec->usualValue, goal.isShare()));
        showKind();
        apply();
    });
    for (QLineEdit* box : {value_, cost_, share_}) {
        connect(box, &QLineEdit::editingFinished, this, [this, box] {
            if (box->isModified()) {
                box->setModified(false);
                apply();
            }
        });
    }
    connect(&tuner, &Tuner::aimChanged, this, &GoalControls::showAim);
    connect(&tuner, &Tuner::aimRefused, this,
            [this](const QString& cause) { showText(refusal_, cause); });
    connect(&tuner, &Tuner::comparisonChanged, this, [this] {
        if (const auto& comparison = tuner_.comparison()) {
            for (int place = 0; place < kind_->count(); ++place) {
                kind_->setItemText(
                    place, capitalised(goalSpecs()[place].label(comparison->data->wording)));
            }
        }
    });
}

Goal GoalControls::goalOfKind() const {
    return {&goalSpecs()[kind_->currentIndex()]};
}

void GoalControls::showKind() {
    value_->setVisible(goalOfKind().hasValue());
    unit_->setVisible(goalOfKind().isShare());
}

void GoalControls::showAim() {
    const Aim& aim = tuner_.aim();
    kind_->setCurrentIndex(static_cast<int>(aim.goal.spec - goalSpecs().data()));
    for (const auto& [box, text] :
         {std::pair(value_, shownNumber(aim.goal.value, aim.goal.isShare())),
          {cost_, shownNumber(aim.reviewCost, false)},
          {share_, shownNumber(aim.trueShare, true)}}) {
        if (!box->isModified()) {
            box->setText(text);
        }
    }
    refusal_->hide();
    showKind();
}

void GoalControls::apply() {
    try {
        Aim aim{goalOfKind(), typedNumber(cost_, false), typedNumber(share_, true)};
        if (aim.goal.hasValue()) {
            aim.goal.value = typedNumber(value_, aim.goal.isShare()).value_or(-1);
        }
        if (aim.goal.value < 0 || (aim.goal.isShare() && aim.goal.value > 1)) {
            throw InputError(aim.goal.isShare() ? "State a percentage from 0 to 100."
                                                : "State a budget of 0 or more.");
        }
        tuner_.setAim(aim);
    } catch (const InputError& error) {
        showText(refusal_, error.what());
    }
}

} // namespace fraudlens

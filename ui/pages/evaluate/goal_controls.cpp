#include "ui/pages/evaluate/goal_controls.h"

#include "core/base/error.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/goal_row.h"
#include "ui/workspace/tuner.h"

#include <QLineEdit>
#include <QPushButton>

namespace fraudlens {

GoalControls::GoalControls(Tuner& tuner)
    : tuner_(tuner), review_(new GoalRow(
                         "goal", "Goal", "What the threshold should achieve.",
                         [](const GoalSpec& spec) { return spec.number != GoalNumber::Score; },
                         [this] { apply(); })),
      block_(new GoalRow(
          "blockGoal", "Goal for the blocks", "The goal for the blocked rows alone.",
          [](const GoalSpec& spec) { return !spec.countsGroups; }, [this] { apply(); })),
      cost_(named(new QLineEdit, "reviewCost", "Cost of one review",
                  "What reviewing one alert costs, in the amounts' currency.")),
      blockCost_(named(new QLineEdit, "blockCost", "Cost of one wrong block",
                       "What blocking one good payment costs, in the amounts' currency.")),
      share_(named(new QLineEdit, "trueShare", "True share in percent",
                   "If this file is a sample: the real share of positives. Every figure is "
                   "reweighted to it.")),
      refusal_(named(makeLabel({}, "problem"), "refusal", {})) {
    cost_->setPlaceholderText("none");
    blockCost_->setPlaceholderText("none");
    share_->setPlaceholderText("as in file");
    refusal_->hide();
    QPushButton* go =
        makeButton("goToGoal", "&Go to goal", "Move the slider back to the goal's threshold.",
                   [this] { apply(); });
    addBlocks_ = makeButton(
        "addBlocks", "Block the surest alerts…",
        "Adds a second handle. A row at that score or more is blocked without a review.",
        [this] {
            const Aim& aim = tuner_.aim();
            block_->setGoal(aim.goal.spec->countsMoney ? aim.goal
                                                       : usualBlockGoal(*tuner_.chosen()->tuning));
            showBlocks(true);
            apply();
        },
        "link");
    QPushButton* removeBlocks = makeButton(
        "removeBlocks", "Stop blocking", "Go back to one threshold.",
        [this] {
            blockCost_->clear();
            showBlocks(false);
            apply();
        },
        "link");
    blockPane_ = makePane(down(
        {across({makeCaption("Blocks"), {block_, 1}}),
         across({makeCaption("A wrong block costs", "muted"), {blockCost_, 1}, removeBlocks})}));
    blockPane_->hide();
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
    setLayout(down({across({{review_, 1}, go}),
                    across({makeCaption("Review cost", "muted"), cost_,
                            makeCaption("True share", "muted"), share_, makeCaption("%", "muted")}),
                    blockPane_, across({addBlocks_, Stretch()}), byAmount, refusal_}));
    layout()->setSpacing(4);

    for (QLineEdit* box : {cost_, blockCost_, share_}) {
        onceEdited(box, [this] { apply(); });
    }
    connect(&tuner, &Tuner::aimChanged, this, &GoalControls::showAim);
    connect(&tuner, &Tuner::aimRefused, this,
            [this](const QString& cause) { showText(refusal_, cause); });
    connect(&tuner, &Tuner::comparisonChanged, this, [this, byAmount] {
        const Standing* chosen = tuner_.chosen();
        byAmount->setVisible(tuner_.aim().goal.spec->countsMoney && chosen != nullptr &&
                             !chosen->result.entry.byAmount &&
                             chosen->result.entry.spec().usesLabels);
        if (const auto& comparison = tuner_.comparison()) {
            review_->setWording(comparison->data->wording);
        }
    });
}

void GoalControls::showBlocks(bool shown) {
    blockPane_->setVisible(shown);
    addBlocks_->setVisible(!shown);
}

void GoalControls::showAim() {
    const Aim& aim = tuner_.aim();
    review_->setGoal(aim.goal);
    if (const std::optional<Goal> blocking = aim.blocking()) {
        block_->setGoal(*blocking);
    }
    showBlocks(aim.blocking().has_value());
    showNumber(cost_, aim.reviewCost, false);
    showNumber(blockCost_, aim.blockCost, false);
    showNumber(share_, aim.trueShare, true);
    refusal_->hide();
}

void GoalControls::apply() {
    try {
        tuner_.setAim(
            {.goal = review_->goal(),
             .reviewCost = typedNumber(cost_, false),
             .trueShare = typedNumber(share_, true),
             .blockGoal = blockPane_->isHidden() ? std::nullopt : std::optional(block_->goal()),
             .blockCost = typedNumber(blockCost_, false),
             .rules = tuner_.aim().rules});
    } catch (const InputError& error) {
        showText(refusal_, error.what());
    }
}

} // namespace fraudlens

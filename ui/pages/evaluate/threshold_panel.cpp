#include "ui/pages/evaluate/threshold_panel.h"

#include "core/base/format.h"
#include "core/present/figures.h"
#include "core/present/sentences.h"
#include "core/table/words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/goal_controls.h"
#include "ui/pages/parts/threshold_control.h"
#include "ui/workspace/tuner.h"

#include <QScrollArea>
#include <QStandardItemModel>

namespace fraudlens {

ThresholdPanel::ThresholdPanel(Tuner& tuner)
    : tuner_(tuner), title_(makeLabel({}, "heading")),
      hint_(makeHint("Once a model has a curve, choose here how many alerts it should raise.")),
      sentence_(named(makeLabel({}, "heading"), "sentence", {})),
      figures_(named(new GridTable, "figures", "Figures")),
      trust_(named(makeLabel({}, "muted"), "trust", {})),
      ranges_(named(makeLabel({}, "muted"), "ranges", {})),
      accuracy_(named(makeLabel({}, "muted"), "accuracy", {},
                      "When one class is rare, accuracy is high for any model.")) {
    setLook(this, "card");
    // A long word in a name must not widen the panel and push the figures out of it.
    title_->setMinimumWidth(1);
    bandNames_ = {makeCaption("Review", "muted"), makeCaption("Block", "muted")};
    figures_->setFocusPolicy(Qt::ClickFocus);
    QBoxLayout* parts = down({across({{title_, 1},
                                      bandNames_[0],
                                      makeThresholdBox(tuner),
                                      bandNames_[1],
                                      makeThresholdBox(tuner, Handle::Block)}),
                              makeThresholdSlider(tuner), new GoalControls(tuner), sentence_,
                              trust_, makeMatrix(), figures_, ranges_, accuracy_, Stretch()});
    parts->setSpacing(5);
    body_ = makeScrolling(makePane(parts));
    setLayout(down({{body_, 1}, {hint_, 1}}));
    layout()->setContentsMargins(8, 6, 8, 2);
    connect(&tuner, &Tuner::thresholdChanged, this, &ThresholdPanel::refresh);
    refresh();
}

QLayout* ThresholdPanel::makeMatrix() {
    auto* matrix = matrix_ = new QGridLayout;
    matrix->setSpacing(3);
    for (int place = 0; place < std::ssize(outcomeCells); ++place) {
        const OutcomeCell& cell = outcomeCells[place];
        cells_[place] = makeButton(
            cell.id, {}, cell.help + QString(" Click to list them."),
            [this, outcome = cell.outcome] { emit outcomeClicked(outcome); }, "cell");
        cells_[place]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        cells_[place]->setCursor(Qt::PointingHandCursor);
        matrix->addWidget(cells_[place], isOfPositives(cell.outcome) ? 0 : 2, 1 + cell.column);
    }
    for (int side = 0; side < 2; ++side) {
        classNames_[side] = makeCaption({}, "muted");
        matrix->addWidget(classNames_[side], 2 * side, 0);
        matrix->setColumnStretch(2 + side, 1);
    }
    for (int column = 0; column < std::ssize(amounts_); ++column) {
        amounts_[column] = named(makeCaption(column == 0 ? "Amount" : "", "muted"), "bandAmount",
                                 {}, "What the real cases above are worth.");
        matrix->addWidget(amounts_[column], 1, column,
                          column == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    return matrix;
}

void ThresholdPanel::refresh() {
    const Standing* chosen = tuner_.chosen();
    body_->setVisible(chosen != nullptr);
    hint_->setVisible(chosen == nullptr);
    if (chosen == nullptr) {
        return;
    }
    title_->setText(qs((tuner_.hasBlockThreshold() ? "" : "Threshold: ") +
                       shortened(entryName(chosen->result.entry), 60)));
    for (QLabel* name : bandNames_) {
        name->setVisible(tuner_.hasBlockThreshold());
    }
    const Tuning& tuning = *chosen->tuning;
    const Comparison& comparison = *tuner_.comparison();
    const Wording& words = comparison.data->wording;
    const Confusion counts = tuning.countsAt(tuner_.statedPolicy());
    std::string sentence = outcomeSentence(counts, words, tuning.tested->days);
    if (const auto groups =
            groupsPerDay(*comparison.data, tuning, comparison.aim, tuner_.policy())) {
        sentence +=
            " The alerts concern " + formatNumber(*groups, 3) + " " + words.groups + " a day.";
    }
    sentence_->setText(qs(sentence));
    showMatrix(counts);
    showFigures();
    accuracy_->setText(qs(accuracySentence(counts)));

    const bool stated = tuner_.statedPolicy().has_value();
    const std::string trust = stated ? "A threshold set by hand may look better here than on new "
                                       "rows. Go to goal shows what to expect."
                              : tuning.choice.met ? trustSentence(comparison, *chosen)
                                                  : unmetSentence(tuning, words, comparison.aim);
    const bool atChance = tuning.tested->complete && !tuning.tested->beatsChance;
    trust_->setText(qs((atChance ? "This model cannot be told from chance. " : "") + trust));
    setLook(trust_, atChance || (!stated && !tuning.goalMet()) ? "problem" : "muted");
}

void ThresholdPanel::showMatrix(const Confusion& counts) {
    const Comparison& comparison = *tuner_.comparison();
    const Wording& words = comparison.data->wording;
    const bool withBlocks = hasBlocks(comparison.aim, tuner_.policy());
    classNames_[0]->setText(
        fontMetrics().elidedText(capitalised(words.positives), Qt::ElideRight, 90));
    classNames_[1]->setText(
        fontMetrics().elidedText(capitalised(words.negatives), Qt::ElideRight, 90));
    matrix_->setColumnStretch(1, withBlocks ? 1 : 0);
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        const QString text = outcomeText(outcomeCells[place], counts);
        // Three columns leave no room for a large count beside its word.
        cells_[place]->setText(withBlocks ? QString(text).replace(' ', '\n') : text);
        cells_[place]->setVisible(outcomeCells[place].isShown(withBlocks));
    }
    const std::array<double, 3> amounts = tuner_.chosen()->tuning->amountsByDecision(counts);
    for (std::size_t place = 0; place < amounts_.size(); ++place) {
        amounts_[place]->setVisible(withBlocks && !comparison.data->amounts.empty());
        if (place > 0) {
            amounts_[place]->setText(qs(formatCount(amounts.at(place - 1))));
        }
    }
}

void ThresholdPanel::showFigures() {
    const Comparison& comparison = *tuner_.comparison();
    const Tuning& tuning = *tuner_.chosen()->tuning;
    const bool checked = tuning.checked && !tuner_.statedPolicy();
    const Estimate atSlider = tuning.estimateAt(*comparison.data, tuner_.statedPolicy());
    Grid grid =
        thresholdGrid(tuning, atSlider, tuner_.statedPolicy(), *comparison.data, comparison.aim);
    grid.front().back() = "At the slider";
    figures_->setGrid(grid);
    figures_->fitHeight();
    const Estimate leading = checked ? Estimate(*tuning.checked) : atSlider;
    ranges_->setText(qs(rangeSentence(leading)));
    int line = 0;
    for (const Figure& figure :
         thresholdFigures(leading, *comparison.data, comparison.aim, tuner_.policy())) {
        for (int column = 0; column < figures_->items().columnCount(); ++column) {
            figures_->items().item(line, column)->setToolTip(plainTip(qs(figure.help)));
        }
        ++line;
    }
    figures_->items().horizontalHeaderItem(1)->setToolTip(
        plainTip(checked ? "What to expect on new data. Each fold is counted at a threshold that "
                           "was chosen without it."
                         : ""));
}

} // namespace fraudlens

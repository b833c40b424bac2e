#include "ui/pages/explore/selection_bar.h"

#include "core/base/format.h"
#include "core/explain/row_list.h"
#include "core/present/explore_words.h"
#include "core/table/row_filter.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/expression_edit.h"
#include "ui/workspace/workspace.h"

#include <QShortcut>

#include <algorithm>

namespace fraudlens {
namespace {

/// Only so many conditions get a chip; the text holds them all.
constexpr int mostChips = 6;

} // namespace

SelectionBar::SelectionBar(Workspace& workspace)
    : workspace_(workspace), exploration_(workspace.exploration()), chips_(across({})),
      text_(named(new ExpressionEdit(workspace.activities()), "selection", "The selection",
                  "Type a condition and press Enter. Names complete as you type.")),
      figures_(named(makeCaption(), "selectionFigures", {})),
      whileTyping_(makePane(across({text_->status()}))),
      undo_(makeButton(
          "undoSelection", "Undo", "Go back to the selection before (Ctrl+Z).",
          [this] { exploration_.undo(); }, "link")),
      redo_(makeButton(
          "redoSelection", "Redo", "Go forward again (Ctrl+Shift+Z).",
          [this] { exploration_.redo(); }, "link")),
      clear_(makeButton(
          "clearSelection", "Clear", "Select every row again.", [this] { exploration_.select({}); },
          "link")),
      uses_(makeUses()) {
    setLook(this, "card");
    for (int place = 0; place < mostChips; ++place) {
        QPushButton* chip = makeButton(
            "chip", {}, {},
            [this, place] {
                Selection fewer = exploration_.selection();
                fewer.conditions.erase(fewer.conditions.begin() + place);
                exploration_.select(std::move(fewer));
            },
            "chip");
        chip->hide();
        chips_->addWidget(chip);
    }
    // Figures that change with every step of a drag must not push the page about.
    figures_->setTextFormat(Qt::RichText);
    for (QLabel* label : {figures_, text_->status()}) {
        label->setWordWrap(false);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    QBoxLayout* lines = down(
        {across({makeCaption("Selection", "heading"), chips_, {text_, 1}, undo_, redo_, clear_}),
         across({{figures_, 1}, {whileTyping_, 1}, uses_})},
        6);
    lines->setSpacing(2);
    setLayout(lines);

    new QShortcut(QKeySequence::Undo, this, [this] { exploration_.undo(); });
    new QShortcut(QKeySequence("Ctrl+Shift+Z"), this, [this] { exploration_.redo(); });
    connect(text_, &QLineEdit::returnPressed, this,
            [this] { exploration_.select(Selection::fromText(text_->text().toStdString())); });
    connect(text_, &QLineEdit::textEdited, this, &SelectionBar::showFigures);
    connect(&workspace, &Workspace::dataChanged, this, [this] {
        const OpenData& open = *exploration_.open();
        text_->setData(open.data);
        text_->setPlaceholderText(
            qs("Drag across a chart, click a bar, or type: " + exampleCondition(open.table())));
        findChild<QWidget*>("testAsRule")->setVisible(open.data->hasLabel());
        findChild<QWidget*>("compareOnSelection")->setVisible(open.data->hasLabel());
    });
    connect(&exploration_, &Exploration::selectionChanged, this, &SelectionBar::showSelection);
    connect(&exploration_, &Exploration::counted, this, &SelectionBar::showFigures);
    connect(&exploration_, &Exploration::refused, this,
            [this](const QString& text, const QString& cause) {
                // The words stay, to be mended.
                text_->setText(text);
                showFigures();
                if (!text_->hasFocus()) {
                    emit workspace_.activities().problem("The selection was set aside. " + cause);
                }
            });
}

QWidget* SelectionBar::makeUses() {
    const auto condition = [this] { return exploration_.selection().text(); };
    return makePane(across({makeButton(
                                "testAsRule", "Test as a rule",
                                "Keep the selection as a rule, and validate it beside the models.",
                                [this, condition] {
                                    if (workspace_.testAsRule(condition())) {
                                        emit comparisonStarted();
                                    }
                                },
                                "link"),
                            makeButton(
                                "compareOnSelection", "Compare models on it",
                                "Train and test the ticked models on these rows alone.",
                                [this] {
                                    if (workspace_.compareOnSelection()) {
                                        emit comparisonStarted();
                                    }
                                },
                                "link"),
                            makeButton(
                                "exportSelection", "Export rows…", "Save the selected rows.",
                                [this] { exportRows(); }, "link")}));
}

void SelectionBar::showSelection() {
    const Selection& selection = exploration_.selection();
    if (const QString words = qs(selection.text()); words != text_->text()) {
        // The field need not count each step of a drag once more.
        const QSignalBlocker quiet(text_->hasFocus() ? nullptr : text_);
        text_->setText(words);
        text_->setCursorPosition(text_->hasFocus() ? static_cast<int>(words.size()) : 0);
    }
    undo_->setEnabled(exploration_.canUndo());
    redo_->setEnabled(exploration_.canRedo());
    clear_->setEnabled(!selection.conditions.empty());
    showChips();
    showFigures();
}

void SelectionBar::showChips() {
    const std::vector<std::string>& conditions = exploration_.selection().conditions;
    const int shown = std::min(mostChips, static_cast<int>(conditions.size()));
    const int room = width() * 2 / 3 / std::max(shown, 2) - 3 * fontMetrics().height();
    for (int place = 0; place < mostChips; ++place) {
        auto* chip = static_cast<QPushButton*>(chips_->itemAt(place)->widget());
        chip->setVisible(place < shown);
        if (place < shown) {
            const QString words =
                qs(conditionWords(*exploration_.open()->data, exploration_.open()->overview,
                                  conditions[place]))
                    .left(400)
                    .simplified();
            chip->setText(withoutMnemonic(fontMetrics().elidedText(words, Qt::ElideMiddle, room)) +
                          "  ✕");
            named(chip, "chip", "Remove " + words, words + "\nClick to remove it.");
        }
    }
}

void SelectionBar::showFigures() {
    const OpenData& open = *exploration_.open();
    const Selected& selected = *exploration_.selected();
    const bool typing = text_->text() != qs(exploration_.selection().text());
    const Grid grid = totalsGrid(*open.data, selected.figures.totals, open.overview.whole.totals);
    QStringList parts;
    for (std::size_t place = 0; place < grid[0].size(); ++place) {
        parts.push_back(qs(grid[0][place]).toHtmlEscaped() + " <strong>" +
                        qs(grid[1][place]).toHtmlEscaped() + "</strong>");
    }
    figures_->setText(parts.join(" &nbsp; &nbsp; "));
    // Where typed words find nothing, the field's own count may say why.
    const bool fieldSpeaks = typing || (text_->hasFocus() && selected.figures.totals.rows == 0);
    figures_->setVisible(!fieldSpeaks);
    whileTyping_->setVisible(fieldSpeaks);
    uses_->setEnabled(!typing && !selected.isEverything() && selected.figures.totals.rows > 0);
}

void SelectionBar::resizeEvent(QResizeEvent* /*event*/) {
    showChips();
}

void SelectionBar::exportRows() {
    askToSave(this, "Export the selected rows", "selection", {csvFilter, workbookFilter},
              [this, table = exploration_.open()->data->table,
               selected = exploration_.selected()](const auto& path) {
                  workspace_.startExport(
                      path, [table, selected](const Destination& target, const auto& job) {
                          writeList(target, {table, selected->rows().rows()}, {}, job.stop);
                      });
              });
}

} // namespace fraudlens

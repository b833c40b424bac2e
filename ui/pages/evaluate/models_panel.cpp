#include "ui/pages/evaluate/models_panel.h"

#include "core/fitting/catalogue.h"
#include "core/splits/plan_words.h"
#include "core/table/words.h"
#include "ui/charts/chart_view.h"
#include "ui/common/colours.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/each_class_dialog.h"
#include "ui/pages/evaluate/entry_dialog.h"
#include "ui/pages/evaluate/rule_dialog.h"
#include "ui/pages/evaluate/validation_dialog.h"
#include "ui/plots/result_plots.h"
#include "ui/workspace/workspace.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fraudlens {
namespace {

constexpr int headingRole = Qt::UserRole;

/// Draws a heading above the items that have one, so that each row is still one entry.
class HeadedItems : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) +
               QSize(0, headingHeight(option, index));
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QStyleOptionViewItem item = belowHeading(option, index);
        painter->save();
        painter->setPen(option.palette.color(QPalette::PlaceholderText));
        painter->drawText(QRect(option.rect.topLeft() + QPoint(2, 0), item.rect.topRight()),
                          Qt::AlignBottom, index.data(headingRole).toString());
        painter->restore();
        QStyledItemDelegate::paint(painter, item, index);
    }
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        return QStyledItemDelegate::editorEvent(event, model, belowHeading(option, index), index);
    }

private:
    static int headingHeight(const QStyleOptionViewItem& option, const QModelIndex& index) {
        return index.data(headingRole).toString().isEmpty() ? 0 : option.fontMetrics.height() + 4;
    }
    static QStyleOptionViewItem belowHeading(QStyleOptionViewItem option,
                                             const QModelIndex& index) {
        option.rect.adjust(0, headingHeight(option, index), 0, 0);
        return option;
    }
};

} // namespace

ModelsPanel::ModelsPanel(Workspace& workspace)
    : workspace_(workspace), evaluation_(workspace.evaluation()),
      list_(named(new QListWidget, "models", "Models")), description_(makeLabel({}, "muted")),
      settings_(makeButton(
          "settings", "Settings…", "The highlighted model's settings and balancing.",
          [this] { editCurrent(); }, "link")),
      plan_(named(makeLabel(), "plan", {})), reason_(makeLabel({}, "muted")),
      timeline_(new ChartView("timeline", ChartUse::Thumbnail)),
      run_(makeButton(
          "run", "Run", "Validate the ticked models (Ctrl+R).",
          [this] { evaluation_.running() ? evaluation_.cancel() : evaluation_.run(); },
          "primary")) {
    list_->setItemDelegate(new HeadedItems(list_));
    list_->setIconSize({10, 10});
    list_->setWordWrap(true);
    list_->setTextElideMode(Qt::ElideNone);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    description_->setAlignment(Qt::AlignTop);
    description_->setMinimumWidth(1);
    timeline_->setFixedHeight(72);
    timeline_->setToolTip("One line for each window: training in blue, testing in orange.");
    auto* menu = new QMenu(this);
    QPushButton* add = makeButton(
        "add", "Add…",
        "Compare the highlighted model with other balancing, a rule, or a column of scores.", [] {},
        "link");
    connect(add, &QPushButton::clicked, menu, [this, add, menu] {
        fillAddMenu(*menu);
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
    QPushButton* history = makeButton(
        "whatHistoryAdds", "What does history add?",
        "Run the best model again without the history features.",
        [this] {
            const Standing* chosen = workspace_.tuner().chosen();
            const Entry& entry =
                chosen != nullptr && chosen->result.entry.spec().learns
                    ? chosen->result.entry
                    : evaluation_.entries().at(std::max(list_->currentRow(), 0)).entry;
            evaluation_.compareWithTwin(entry);
        },
        "link");
    QPushButton* found = makeButton(
        "whatFindingAdds", "What do found features add?",
        "Run a model with and without the features that it finds, such as ratios of two columns.",
        [this] {
            const Standing* chosen = workspace_.tuner().chosen();
            const bool canFind =
                chosen != nullptr &&
                fullSettings(chosen->result.entry).contains(std::string(findSetting));
            evaluation_.compareFinding(canFind ? chosen->result.entry : parseEntry("auto"));
        },
        "link");
    QPushButton* classes = makeButton(
        "everyClass", "Every class…", "Run the ticked models on each class against the rest.",
        [this] { showEachClass(this, workspace_); }, "link");
    connect(&workspace, &Workspace::dataChanged, history, [this, history, classes] {
        history->setVisible(workspace_.open()->data->hasHistory());
        classes->setVisible(workspace_.open()->roles.classes.size() > 2);
    });
    QPushButton* change = makeButton(
        "validation", "Change…", "Folds, a hold-out, given folds or windows of time.",
        [this] { showValidationSettings(this, workspace_); }, "link");
    setLayout(
        down({{makeCard(down({across({makeCaption("Models", "heading"), Stretch(), add, settings_}),
                              {list_, 1},
                              description_,
                              across({found, Stretch()}),
                              across({history, classes, Stretch()})})),
               1},
              makeCard(down({across({makeCaption("Validation", "heading"), Stretch(), change}),
                             plan_, reason_, timeline_})),
              run_}));

    connect(list_, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        evaluation_.setTicked(list_->row(item), item->checkState() == Qt::Checked);
    });
    connect(list_, &QListWidget::currentRowChanged, this, &ModelsPanel::refreshCurrent);
    connect(list_, &QListWidget::itemClicked, this, &ModelsPanel::tuneCurrent);
    connect(list_, &QListWidget::currentRowChanged, this, [this] {
        // A press may be on its way to untick the model.
        if (list_->hasFocus() && QApplication::mouseButtons() == Qt::NoButton) {
            tuneCurrent();
        }
    });
    connect(&workspace.tuner(), &Tuner::comparisonChanged, this, &ModelsPanel::showTuned);
    connect(&evaluation_, &Evaluation::entriesChanged, this, &ModelsPanel::refreshEntries);
    connect(&evaluation_, &Evaluation::planChanged, this, &ModelsPanel::refreshPlan);
    connect(&evaluation_, &Evaluation::runningChanged, this, &ModelsPanel::refreshRun);
}

void ModelsPanel::refreshEntries() {
    const std::vector<ListedEntry>& entries = evaluation_.entries();
    const QSignalBlocker quiet(list_);
    const bool added = list_->count() > 0 && list_->count() < std::ssize(entries);
    while (list_->count() > std::ssize(entries)) {
        delete list_->takeItem(list_->count() - 1);
    }
    for (int place = 0; place < std::ssize(entries); ++place) {
        const auto& [entry, ticked] = entries[place];
        QListWidgetItem* item =
            place < list_->count() ? list_->item(place) : new QListWidgetItem(list_);
        item->setText(qs(shortened(entryName(entry), 60)) +
                      (entry.id == "handmade" ? ": a vote per feature" : ""));
        const auto groupAt = [](std::size_t at) {
            return at < catalogue().size() ? catalogue()[at].group : "Added";
        };
        item->setData(headingRole,
                      qs(place == 0 || groupAt(place) != groupAt(place - 1) ? groupAt(place) : ""));
        item->setToolTip(plainTip(qs(entry.isRule() ? entry.subject : entry.spec().description)));
        item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
        item->setData(Qt::DecorationRole, entryLook(entries, entry.id).colour);
        if (list_->currentRow() < 0 && entry.model == "auto") {
            list_->setCurrentRow(place);
        }
    }
    if (added) {
        list_->setCurrentRow(list_->count() - 1);
    }
    refreshCurrent();
    refreshRun();
}

void ModelsPanel::refreshCurrent() {
    if (list_->currentRow() >= 0 && list_->currentRow() < std::ssize(evaluation_.entries())) {
        const Entry& entry = evaluation_.entries().at(list_->currentRow()).entry;
        description_->setText(qs(entry.isRule()
                                     ? "Alerts when " + shortened(entry.subject, 80)
                                     : entryName(entry) + ". " + entry.spec().description));
        settings_->setEnabled(entry.spec().learns || isComparedRule(entry));
    }
}

void ModelsPanel::tuneCurrent() {
    Tuner& tuner = workspace_.tuner();
    const auto& [entry, ticked] = evaluation_.entries().at(std::max(list_->currentRow(), 0));
    const Standing* standing =
        ticked && tuner.comparison() ? tuner.comparison()->find(entry.id) : nullptr;
    if (standing != nullptr && standing->hasCurve()) {
        tuner.select(entry.id);
    }
}

void ModelsPanel::showTuned() {
    const Standing* chosen = workspace_.tuner().chosen();
    const std::string id(chosen != nullptr ? chosen->id() : "");
    // While results stream in, the user may be reading about another model.
    if (std::exchange(tuned_, id) == id && evaluation_.running()) {
        return;
    }
    const QSignalBlocker quiet(list_);
    for (int place = 0; place < std::ssize(evaluation_.entries()); ++place) {
        if (evaluation_.entries().at(place).entry.id == id) {
            list_->setCurrentRow(place);
        }
    }
    refreshCurrent();
}

void ModelsPanel::editCurrent() {
    const auto place = static_cast<std::size_t>(std::max(list_->currentRow(), 0));
    if (evaluation_.entries().at(place).entry.isRule()) {
        editRule(this, workspace_, place);
    } else {
        showEntrySettings(this, evaluation_, place);
    }
}

void ModelsPanel::fillAddMenu(QMenu& menu) {
    constexpr int mostColumnsOffered = 200;
    menu.clear();
    const auto place = static_cast<std::size_t>(std::max(list_->currentRow(), 0));
    const Entry current = evaluation_.entries().at(place).entry;
    for (const Balance balance :
         {Balance::Smote, Balance::SmoteEnn, Balance::Undersample, Balance::Weights}) {
        if (current.spec().learns) {
            Entry variant = current;
            variant.balance = balance;
            const bool possible = canBalance(current.spec(), balance);
            menu.addAction(withoutMnemonic(qs(entryName(variant))) +
                               (possible ? "" : ": it cannot use this"),
                           this, [this, variant] { evaluation_.addEntry(variant); })
                ->setEnabled(possible);
        }
    }
    if (current.spec().usesLabels && !workspace_.open()->data->amounts.empty()) {
        Entry variant = current;
        variant.byAmount = true;
        menu.addAction(withoutMnemonic(qs(entryName(variant))), this,
                       [this, variant] { evaluation_.addEntry(variant); });
    }
    menu.addSeparator();
    menu.addAction("A rule…", this, [this] { askForRule(this, workspace_); })
        ->setObjectName("addRule");
    menu.addAction("A saved model…", this,
                   [this] {
                       askToOpen(this, "Compare a saved model", {modelFilter},
                                 [this](const auto& path) { workspace_.addSavedModel(path); });
                   })
        ->setObjectName("addSavedModel");
    if (!current.spec().learns) {
        const bool marked = workspace_.tuner().setup().currentPractice == current.id;
        QAction* mark = menu.addAction(
            "This is our current practice", this,
            [this, id = marked ? "" : current.id] { workspace_.tuner().setCurrentPractice(id); });
        mark->setCheckable(true);
        mark->setChecked(marked);
    }
    QMenu* columns = menu.addMenu("Scores from a column");
    const OpenData& open = *workspace_.open();
    for (std::size_t index = 0; index < open.table().columns.size(); ++index) {
        const Column& column = open.table().columns[index];
        if (column.kind == ColumnKind::Number && index != open.roles.label &&
            columns->actions().size() < mostColumnsOffered) {
            columns->addAction(withoutMnemonic(qs(column.name)), this, [this, name = column.name] {
                evaluation_.addEntry(scoreColumnEntry(name));
            });
        }
    }
    columns->setEnabled(!columns->isEmpty());
    if (place >= catalogue().size()) {
        menu.addSeparator();
        menu.addAction("Remove " + withoutMnemonic(qs(entryName(current))), this,
                       [this, place] { evaluation_.removeEntry(place); });
    }
}

void ModelsPanel::refreshPlan() {
    const SplitPlan* plan = evaluation_.plan();
    const QString& problem = evaluation_.planProblem();
    plan_->setText(plan != nullptr
                       ? capitalised(planPhrase(plan->summary, workspace_.open()->data->wording)) +
                             "."
                   : problem.isEmpty() ? "Splitting the rows…"
                                       : problem);
    setLook(plan_, problem.isEmpty() ? "" : "problem");
    showText(reason_, plan != nullptr ? qs(protocolSentence(plan->reason)) : QString());
    timeline_->setVisible(plan != nullptr && plan->testedPeriod().has_value());
    if (!timeline_->isHidden()) {
        timeline_->setChart(timelinePlot(*workspace_.open()->data, *plan));
    }
    refreshRun();
}

void ModelsPanel::refreshRun() {
    const bool finished = !evaluation_.needsRun() && !tickedEntries(evaluation_.entries()).empty();
    run_->setText(evaluation_.running()                                 ? "Cancel"
                  : finished                                            ? "Up to date"
                  : evaluation_.outOfDate() || evaluation_.superseded() ? "Run again"
                                                                        : "Run");
    run_->setEnabled(evaluation_.running() || !finished);
}

} // namespace fraudlens

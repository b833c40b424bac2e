#include "ui/pages/review/queue_tab.h"

#include "core/present/book_words.h"
#include "ui/common/table_views.h"
#include "ui/common/widgets.h"
#include "ui/pages/review/case_panel.h"
#include "ui/pages/review/cases_model.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

#include <algorithm>

namespace fraudlens {
namespace {

class QueueTab : public QWidget {
public:
    explicit QueueTab(Workspace& workspace)
        : desk_(workspace.desk()), model_(desk_), case_(new CasePanel(workspace)) {
        days_->addItems({"Newest day", "All days"});
        state_->addItem("Any state");
        for (const CaseState state : {CaseState::Open, CaseState::Unsure, CaseState::ChargedBack,
                                      CaseState::Fraud, CaseState::Legitimate}) {
            state_->addItem(capitalised(nameOf(state)), static_cast<int>(state));
        }
        state_->setCurrentIndex(1);
        search_->setPlaceholderText("Search all cases");
        search_->setClearButtonEnabled(true);
        table_->setModel(&model_);
        table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        QHeaderView* const header = table_->horizontalHeader();
        header->setStretchLastSection(true);
        header->setResizeContentsPrecision(100);
        header->setSortIndicator(0, Qt::DescendingOrder);
        header->setSortIndicatorShown(true);
        undo_->setShortcut(QKeySequence::Undo);

        judging_ = makePane(down({{case_, 1}, across({makeVerdictButtons(), Stretch(), undo_})}));
        QWidget* queue =
            makeCard(down({across({{search_, 1}, days_, state_}), {table_, 1}, progress_}));
        setLayout(
            down({makeSplitter(Qt::Horizontal,
                               {{queue, 560}, {makeCard(down({{judging_, 1}, {hint_, 1}})), 640}})},
                 6));

        connect(&desk_, &Desk::casesChanged, this, &QueueTab::refresh);
        connect(&desk_, &Desk::verdictsChanged, this, [this] {
            model_.showVerdicts();
            showProgress();
        });
        for (QComboBox* filter : {days_, state_}) {
            connect(filter, &QComboBox::currentIndexChanged, this, &QueueTab::refresh);
        }
        connect(search_, &QLineEdit::textChanged, this, &QueueTab::refresh);
        connect(header, &QHeaderView::sortIndicatorChanged, this, &QueueTab::refresh);
        connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& current) {
                    if (current.isValid()) {
                        case_->showCase(model_.placeOf(current.row()));
                    }
                });
        connect(case_, &CasePanel::noteEntered, table_, qOverload<>(&QWidget::setFocus));
        connect(search_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
        refresh();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { table_->setFocus(); }

private:
    QBoxLayout* makeVerdictButtons() {
        QBoxLayout* buttons = across({});
        for (const auto& [verdict, id, text] :
             {std::tuple(CaseVerdict::Fraud, "fraud", "Fraud"),
              {CaseVerdict::Legitimate, "legitimate", "Legitimate"},
              {CaseVerdict::Unsure, "unsure", "Unsure"}}) {
            const QString key = QString(text).left(1);
            QPushButton* button = makeButton(
                id, QString(text) + " (" + key + ")",
                "Store this verdict for the selected cases, and go on to the next open one.",
                [this, given = verdict] { give(given); });
            button->setShortcut(key);
            buttons->addWidget(button);
        }
        return buttons;
    }

    [[nodiscard]] QueueView view() const {
        QueueView view{
            .search = search_->text().trimmed().toStdString(),
            .order = CasesModel::orderOf(table_->horizontalHeader()->sortIndicatorSection()),
            .descending = table_->horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder};
        if (view.search.empty() && days_->currentIndex() == 0) {
            view.fromDay = desk_.summary().today;
        }
        if (view.search.empty() && state_->currentIndex() > 0) {
            view.state = static_cast<CaseState>(state_->currentData().toInt());
        }
        return view;
    }

    void refresh() {
        const QueueView shown = view();
        days_->setEnabled(shown.search.empty());
        state_->setEnabled(shown.search.empty());
        model_.setView(shown);
        for (int column = 0; column + 1 < model_.columnCount(); ++column) {
            table_->resizeColumnToContents(column);
        }
        const int state = static_cast<int>(QueueView::Order::State);
        table_->setColumnWidth(state, std::max(table_->columnWidth(state),
                                               fontMetrics().horizontalAdvance("legitimate   ")));
        judging_->setVisible(model_.rowCount() > 0);
        hint_->setVisible(model_.rowCount() == 0);
        hint_->setText(
            desk_.cases().empty() ? "This book has no cases yet.\nDrop the day's payments and "
                                    "chargebacks here, or choose Add files."
            : !shown.search.empty()
                ? "No case holds these words."
                : "No case is in this view.\nChoose all days, or any state, to see the others.");
        showProgress();
        const int kept = model_.lineOf(case_->shown());
        kept >= 0 ? goTo(kept) : goToOpenCase();
    }

    void showProgress() {
        progress_->setText(qs(reviewSentence(desk_.cases(), desk_.summary().model.get())));
        undo_->setEnabled(desk_.canUndo());
    }

    void goTo(int line) {
        table_->selectionModel()->setCurrentIndex(
            model_.index(line, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }

    void goToOpenCase() {
        const int current = table_->currentIndex().row();
        for (int step = 1; step <= model_.rowCount(); ++step) {
            const int line = (current + step) % model_.rowCount();
            if (desk_.isOpen(model_.placeOf(line))) {
                goTo(line);
                return;
            }
        }
        goTo(std::max(current, 0));
    }

    void give(CaseVerdict verdict) {
        std::vector<std::size_t> places;
        for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
            for (int line = range.top(); line <= range.bottom(); ++line) {
                places.push_back(model_.placeOf(line));
            }
        }
        if (!places.empty()) {
            desk_.setVerdicts(places, verdict);
            goToOpenCase();
        }
    }

    Desk& desk_;
    CasesModel model_;
    CasePanel* case_;
    QLineEdit* search_ = named(new QLineEdit, "caseSearch", "Search",
                               "Finds a card, a day, an amount, or words of a reason or a note.");
    QComboBox* days_ = named(new QComboBox, "caseDays", "Days");
    QComboBox* state_ = named(new QComboBox, "caseState", "State");
    CopyableTable* table_ = named(new CopyableTable, "cases", "Cases");
    QLabel* progress_ = named(makeLabel({}, "muted"), "reviewProgress", {});
    QLabel* hint_ = named(makeHint(), "queueHint", {});
    QWidget* judging_ = nullptr;
    QPushButton* undo_ =
        makeButton("undoVerdict", "Undo", "Take back the last verdict (Ctrl+Z).", [this] {
            if (const int line = model_.lineOf(desk_.undo().value_or(0)); line >= 0) {
                goTo(line);
            }
        });
};

} // namespace

QWidget* makeQueueTab(Workspace& workspace) {
    return new QueueTab(workspace);
}

} // namespace fraudlens

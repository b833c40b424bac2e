#include "ui/pages/review/review_page.h"

#include "core/base/format.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/timeline_view.h"
#include "ui/workspace/workspace.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSplitter>
#include <algorithm>

namespace fraudlens {
namespace {

QString caseLine(const Case& one) {
    return qs(one.day + "  ·  " + (one.card.empty() ? "" : one.card + "  ·  ") +
              formatScore(one.score) +
              (one.verdict == CaseVerdict::Open ? "" : "  ·  " + std::string(nameOf(one.verdict))));
}

class ReviewPage : public QWidget {
public:
    explicit ReviewPage(Workspace& workspace) : desk_(workspace.desk()) {
        QPushButton* start =
            makeButton("newBook", "&New case book…",
                       "From now on, each file that is scored adds its alerts to it.", [this] {
                           askToSave(this, "Start a case book", "cases", {bookFilter},
                                     [this](const auto& path) { desk_.open(path); });
                       });
        QPushButton* open = makeButton("openBook", "&Open…", {}, [this] {
            askToOpen(this, "Open a case book", {bookFilter},
                      [this](const auto& path) { desk_.open(path); });
        });
        QBoxLayout* verdicts = across({});
        for (const auto& [verdict, id, text] :
             {std::tuple(CaseVerdict::Fraud, "fraud", "Fraud"),
              {CaseVerdict::Legitimate, "legitimate", "Legitimate"},
              {CaseVerdict::Unsure, "unsure", "Unsure"}}) {
            const QString key = QString(text).left(1);
            QPushButton* button = makeButton(id, QString(text) + " (" + key + ")",
                                             "Store this verdict and go on to the next open case.",
                                             [this, given = verdict] { give(given); });
            button->setShortcut(key);
            verdicts->addWidget(button);
        }
        undo_->setShortcut(QKeySequence::Undo);
        note_->setPlaceholderText("Note");
        list_->setUniformItemSizes(true);
        work_ = makeSplitter(
            Qt::Horizontal,
            {{makeCard(down({list_})), -360},
             {makeCard(down(
                  {title_, reasons_, {timeline_, 1}, note_, across({verdicts, Stretch(), undo_})})),
              800}});
        setLayout(
            down({across({{progress_, 1}, start, open, export_}), {work_, 1}, {hint_, 1}}, 8));
        connect(&desk_, &Desk::casesChanged, this, &ReviewPage::refresh);
        connect(&desk_, &Desk::caseChanged, this, [this](std::size_t place) {
            list_->item(static_cast<int>(place))->setText(caseLine(desk_.cases()[place]));
            progress_->setText(qs(desk_.sentence()));
            undo_->setEnabled(desk_.canUndo());
        });
        connect(&desk_, &Desk::timelineRead, this,
                [this](std::int64_t id, const CardTimeline& timeline) {
                    if (id == shown_) {
                        timeline_->setTimeline(timeline);
                    }
                });
        connect(list_, &QListWidget::currentRowChanged, this, &ReviewPage::showCase);
        connect(note_, &QLineEdit::editingFinished, this, &ReviewPage::storeNote);
        connect(note_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
        refresh();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { desk_.reload(); }
    void hideEvent(QHideEvent* /*event*/) override { storeNote(); }

private:
    void refresh() {
        const std::vector<Case>& cases = desk_.cases();
        const auto kept = std::ranges::find(cases, shown_, &Case::id);
        list_->clear();
        for (const Case& one : cases) {
            list_->addItem(caseLine(one));
        }
        work_->setVisible(!cases.empty());
        hint_->setVisible(cases.empty());
        hint_->setText(desk_.path().empty() ? "A case book holds the alerts to review, one case to "
                                              "a card and day.\nStart one, or open one."
                                            : "This book has no cases yet. Score a file on the "
                                              "Score page, and its alerts appear here.");
        progress_->setText(desk_.path().empty() ? "" : qs(desk_.sentence()));
        export_->setVisible(!cases.empty());
        undo_->setEnabled(desk_.canUndo());
        kept != cases.end() ? list_->setCurrentRow(static_cast<int>(kept - cases.begin()))
                            : goToOpenCase();
    }

    void goToOpenCase() {
        for (int step = 1; step <= list_->count(); ++step) {
            const int place = (list_->currentRow() + step) % list_->count();
            if (desk_.isOpen(place)) {
                list_->setCurrentRow(place);
                return;
            }
        }
        list_->setCurrentRow(std::max(list_->currentRow(), 0));
    }

    void storeNote() {
        if (note_->isModified() && shownBook_ == desk_.path()) {
            desk_.setNote(shown_, note_->text().toStdString());
        }
        note_->setModified(false);
    }

    void showCase(int place) {
        if (place < 0 || std::cmp_greater_equal(place, desk_.cases().size())) {
            return;
        }
        storeNote();
        const Case& one = desk_.cases()[place];
        shown_ = one.id;
        shownBook_ = desk_.path();
        title_->setText(qs((one.card.empty() ? "" : one.card + "  ·  ") + one.day + "  ·  score " +
                           formatScore(one.score)));
        showText(reasons_, one.reasons.empty() ? "" : qs("Raised by " + one.reasons + "."));
        note_->setText(qs(one.note));
        timeline_->clear();
        desk_.readTimeline(place);
    }

    void give(CaseVerdict verdict) {
        if (list_->currentRow() >= 0) {
            desk_.setVerdict(list_->currentRow(), verdict);
            goToOpenCase();
        }
    }

    Desk& desk_;
    std::int64_t shown_ = 0;
    std::filesystem::path shownBook_;
    QLabel* progress_ = named(makeLabel({}, "heading"), "reviewProgress", {});
    QListWidget* list_ = named(new QListWidget, "cases", "Cases");
    QLabel* title_ = named(makeLabel({}, "headline"), "caseTitle", {});
    QLabel* reasons_ = named(makeLabel(), "caseReasons", {});
    TimelineView* timeline_ = new TimelineView;
    QLineEdit* note_ = named(new QLineEdit, "note", "Note");
    QLabel* hint_ = makeHint();
    QWidget* work_ = nullptr;
    QPushButton* undo_ =
        makeButton("undoVerdict", "Undo", "Take back the last verdict (Ctrl+Z).", [this] {
            if (const auto place = desk_.undo()) {
                list_->setCurrentRow(static_cast<int>(*place));
            }
        });
    QPushButton* export_ = makeButton("exportVerdicts", "E&xport verdicts…", {}, [this] {
        askToSave(this, "Export the verdicts", "verdicts", {csvFilter, workbookFilter},
                  [this](const auto& path) { desk_.exportVerdicts(path); });
    });
};

} // namespace

QWidget* makeReviewPage(Workspace& workspace) {
    return new ReviewPage(workspace);
}

} // namespace fraudlens

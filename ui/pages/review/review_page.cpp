#include "ui/pages/review/review_page.h"

#include "core/base/format.h"
#include "core/features/timeline.h"
#include "core/present/book_words.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/pages/review/monitor_tab.h"
#include "ui/pages/review/queue_tab.h"
#include "ui/workspace/workspace.h"

#include <QInputDialog>
#include <QMenu>
#include <QTabWidget>

namespace fraudlens {
namespace {

class ReviewPage : public QWidget {
public:
    explicit ReviewPage(Workspace& workspace) : workspace_(workspace), desk_(workspace.desk()) {
        tabs_->addTab(makeQueueTab(workspace), "Cases");
        tabs_->addTab(makeMonitorTab(workspace), "Is it still working?");
        QPushButton* add = makeButton(
            "addFiles", "&Add files…",
            "Payments and lists of chargebacks, in any order. You can also drop them here.",
            [this] {
                askToOpenSeveral(this, "Add to the case book", {tableFilter},
                                 [this](const auto& files) { desk_.add({.files = files}); });
            });
        auto* menu = new QMenu(this);
        more_ = makeButton("bookMenu", "&Book…",
                           "The inbox, the model, withdrawing a file, exporting and closing.",
                           [this, menu] {
                               fillMenu(*menu);
                               menu->popup(more_->mapToGlobal(more_->rect().bottomLeft()));
                           });
        work_ =
            makePane(down({across({name_, {kept_, 1}, inbox_, add, more_}), missing_, {tabs_, 1}}));
        welcome_ = makePane(down(
            {Stretch(),
             makeHint("A case book runs a desk. Give it each day's payments and chargebacks. It "
                      "turns the alerts into cases,\n"
                      "keeps your verdicts, shows whether the model still works, and retrains it."),
             across(
                 {Stretch(),
                  makeButton(
                      "newBook", "&New case book…", "It starts with the model on the Score page.",
                      [this] { askForNewBook(); }, "primary"),
                  makeButton("openBook", "&Open…", {}, [this] { askToOpenBook(); }), Stretch()}),
             Stretch()}));
        setLayout(down({{work_, 1}, {welcome_, 1}}, 8));
        connect(&desk_, &Desk::casesChanged, this, &ReviewPage::refresh);
        connect(&desk_, &Desk::opened, this, [this] { tabs_->setCurrentIndex(0); });
        refresh();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { desk_.reload(); }

private:
    void refresh() {
        const BookSummary& summary = desk_.summary();
        work_->setVisible(!desk_.path().empty());
        welcome_->setVisible(desk_.path().empty());
        name_->setText(qs(desk_.path().filename().string()));
        name_->setToolTip(plainTip(qs(desk_.path().string())));
        kept_->setText(qs(keptSentence(summary) +
                          (summary.model ? " Model: " + summary.modelName + "."
                                         : " It has no model yet: choose one under Book.")));
        inbox_->setVisible(!summary.inbox.empty());
        inbox_->setToolTip(plainTip(qs("Add what is new in " + summary.inbox.string())));
        showText(missing_, qs(missingSentence(summary.missing)));
    }

    void askForNewBook() {
        askForNewFile(this, "Start a case book", "cases", bookFilter, [this](const auto& path) {
            if (std::error_code error; exists(path, error)) {
                emit workspace_.activities().problem(qs(path.filename().string()) +
                                                     " exists already, and a case book is never "
                                                     "replaced. Open it, or choose another name.");
                return;
            }
            desk_.open(path, false, workspace_.scorer().model());
        });
    }

    void askToOpenBook() {
        askToOpen(this, "Open a case book", {bookFilter}, [this](const auto& path) {
            desk_.open(path, false, workspace_.scorer().model());
        });
    }

    void askForHoliday() {
        auto* dialog = new QInputDialog(window());
        dialog->setWindowTitle("Declare a holiday");
        dialog->setLabelText("A day on which nothing was paid, such as 2024-12-25:");
        connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
            try {
                desk_.add({.holidays = {parseDay(text.trimmed().toStdString())}});
            } catch (const InputError& error) {
                emit workspace_.activities().problem(error.what());
            }
        });
        openDialog(dialog);
    }

    void askToWithdraw() {
        QStringList lines;
        std::vector<std::int64_t> ids;
        for (const BookedFile& file : desk_.summary().files) {
            ids.push_back(file.id);
            lines.push_back(
                qs(formatCount(file.id) + ".  " +
                   (file.path.parent_path().filename() / file.path.filename()).string() + "  ·  " +
                   (file.isList ? formatCount(file.rows, "chargeback", "chargebacks")
                                : formatCount(file.rows, "payment", "payments")) +
                   "  ·  added " + formatDate(file.addedAt)));
        }
        auto* dialog = new QInputDialog(window());
        dialog->setObjectName("withdrawDialog");
        dialog->setWindowTitle("Withdraw a file");
        dialog->setLabelText("Its rows leave the book. Cases with a verdict or a note stay.");
        dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
        dialog->setComboBoxItems(lines);
        dialog->setOkButtonText("&Withdraw");
        dialog->resize(560, 380);
        connect(dialog, &QInputDialog::textValueSelected, this,
                [this, lines, ids](const QString& line) {
                    if (lines.contains(line)) {
                        desk_.withdraw(ids.at(static_cast<std::size_t>(lines.indexOf(line))));
                    }
                });
        openDialog(dialog);
    }

    void fillMenu(QMenu& menu) {
        const BookSummary& summary = desk_.summary();
        const auto add = [&](const char* id, const QString& text,
                             const std::function<void()>& perform, bool possible = true) {
            QAction* action = menu.addAction(text, this, perform);
            action->setObjectName(id);
            action->setEnabled(possible);
        };
        menu.clear();
        add("chooseInbox", "Choose the &inbox folder…", [this] {
            askForFolder(this, "Where do new files arrive?",
                         [this](const auto& path) { desk_.setInbox(path); });
        });
        add(
            "forgetInbox", "Forget the inbox", [this] { desk_.setInbox({}); },
            !summary.inbox.empty());
        add(
            "withdrawFile", "&Withdraw a file…", [this] { askToWithdraw(); },
            !summary.files.empty());
        add("bookHoliday", "Declare a &holiday…", [this] { askForHoliday(); });
        menu.addSeparator();
        add("switchModel", "Switch to a saved &model…", [this] {
            askToOpen(this, "Switch to a model", {modelFilter},
                      [this](const auto& path) { desk_.switchToSaved(path); });
        });
        add(
            "switchBack",
            summary.earlierModelName.empty()
                ? "Switch &back"
                : "Switch &back to " + withoutMnemonic(qs(summary.earlierModelName)),
            [this] { desk_.switchBack(); }, !summary.earlierModelName.empty());
        menu.addSeparator();
        add(
            "exportVerdicts", "E&xport verdicts…",
            [this] {
                askToSave(this, "Export the verdicts", "verdicts", {csvFilter, workbookFilter},
                          [this](const auto& path) { desk_.exportVerdicts(path); });
            },
            !summary.cases.empty());
        menu.addSeparator();
        add("otherNewBook", "&New case book…", [this] { askForNewBook(); });
        add("otherBook", "&Open another…", [this] { askToOpenBook(); });
        add("closeBook", "&Close", [this] { desk_.close(); });
    }

    Workspace& workspace_;
    Desk& desk_;
    QLabel* name_ = named(makeCaption({}, "headline"), "bookName", {});
    QLabel* kept_ = named(makeLabel({}, "muted"), "bookKept", {});
    QLabel* missing_ = named(makeLabel({}, "notice"), "bookMissing", {});
    QTabWidget* tabs_ = named(new QTabWidget, "reviewTabs", "The desk");
    QPushButton* inbox_ =
        makeButton("collectInbox", "Check the &inbox", {}, [this] { desk_.collectInbox(); });
    QPushButton* more_ = nullptr;
    QWidget* work_ = nullptr;
    QWidget* welcome_ = nullptr;
};

} // namespace

QWidget* makeReviewPage(Workspace& workspace) {
    return new ReviewPage(workspace);
}

} // namespace fraudlens

#include "ui/window/main_window.h"

#include "core/scoring/model_file.h"
#include "ui/charts/chart_view.h"
#include "ui/common/banner.h"
#include "ui/common/widgets.h"
#include "ui/pages/evaluate/evaluate_page.h"
#include "ui/pages/explain/explain_page.h"
#include "ui/pages/explore/explore_page.h"
#include "ui/pages/review/review_page.h"
#include "ui/pages/score/score_page.h"
#include "ui/window/results_preview.h"
#include "ui/window/status_line.h"
#include "ui/window/welcome_page.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QDialog>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <algorithm>

namespace fraudlens {
namespace {

std::vector<std::filesystem::path> droppedFiles(const QDropEvent* event) {
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            files.push_back(pathOf(url.toLocalFile()));
        }
    }
    return files;
}

bool isTable(const std::filesystem::path& file) {
    const std::string extension = file.extension().string();
    return extension != modelExtension && extension != bookExtension &&
           extension != projectExtension;
}

} // namespace

MainWindow::MainWindow() : banner_(new Banner), pages_(new QStackedWidget) {
    setWindowIcon(QIcon(":/icons/fraudlens.svg"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    addRail();
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addRunMenu();
    addHelpMenu();
    setCentralWidget(pages_);
    addPages();
    previewResultsOver(*pages_, workspace_);
    setStatusBar(makeStatusLine(workspace_.activities(), banner_));

    connect(&workspace_.activities(), &Activities::problem, banner_, &Banner::showProblem);
    connect(&workspace_.activities(), &Activities::notice, banner_, &Banner::showNotice);
    connect(&workspace_, &Workspace::savedChanged, this, &MainWindow::refresh);
    connect(&workspace_, &Workspace::dataChanged, this, &MainWindow::refresh);
    for (const auto change : {&Evaluation::planChanged, &Evaluation::runningChanged}) {
        connect(&workspace_.evaluation(), change, this, &MainWindow::refresh);
    }
    connect(&workspace_.tuner(), &Tuner::comparisonChanged, this, &MainWindow::refresh);
    connect(&workspace_, &Workspace::opened, this, [this] {
        // They speak of the file that was open before.
        for (QDialog* dialog : findChildren<QDialog*>(Qt::FindDirectChildrenOnly)) {
            dialog->reject();
        }
        banner_->hide();
        showPage(workspace_.evaluation().results() ? Evaluate : Explore);
    });
    connect(&workspace_.scorer(), &Scorer::modelChanged, this, [this](bool quietly) {
        refresh();
        if (!quietly) {
            showPage(Score);
        }
    });
    connect(&workspace_.desk(), &Desk::casesChanged, this, &MainWindow::refresh);
    connect(&workspace_.desk(), &Desk::opened, this, [this](bool quietly) {
        refresh();
        if (!quietly) {
            showPage(Review);
        }
    });
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        constexpr QSize frame(8, 40);
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - frame));
    }
    refresh();
}

MainWindow::~MainWindow() {
    // Widgets refer to the workspace, which as a member would go before them.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::addPages() {
    auto* explore = new ExplorePage(workspace_);
    pages_->addWidget(explore);
    auto* evaluate = new EvaluatePage(workspace_);
    pages_->addWidget(evaluate);
    auto* explain = new ExplainPage(workspace_);
    pages_->addWidget(explain);
    scorePage_ = new ScorePage(workspace_);
    pages_->addWidget(scorePage_);
    pages_->addWidget(makeReviewPage(workspace_));
    pages_->setCurrentIndex(pages_->addWidget(makeWelcomePage(files_)));

    connect(explore, &ExplorePage::nextRequested, this,
            [this] { showPage(pageActions_[Evaluate]->isVisible() ? Evaluate : Explain); });
    connect(explore, &ExplorePage::reasonsRequested, this, [this, explain](Row row) {
        explain->showRow(row);
        showPage(Explain);
    });
    connect(&workspace_.exploration(), &Exploration::pageWanted, this,
            [this] { showPage(Explore); });
    connect(evaluate, &EvaluatePage::outcomeClicked, this, [this, explain](Outcome outcome) {
        explain->showOutcome(outcome);
        showPage(Explain);
    });
}

void MainWindow::addRail() {
    rail_ = named(new QToolBar, "rail", "Pages");
    rail_->setMovable(false);
    rail_->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, rail_);
    auto* group = new QActionGroup(this);
    for (const auto& [page, name, question] :
         {std::tuple(Explore, "Explore", "What is in this file?"),
          {Evaluate, "Evaluate", "Which model does best, and where do I draw the line?"},
          {Explain, "Explain", "Why was this row flagged?"},
          {Score, "Score", "Use the model on new rows."},
          {Review, "Review", "Which alerts are real, and does the model still work?"}}) {
        const QString id = QString(name).toLower();
        QAction* action = rail_->addAction(QIcon(":/icons/" + id + ".svg"), name, this,
                                           [this, shown = page] { showPage(shown); });
        action->setObjectName(id);
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(page + 1)));
        action->setToolTip(question + (" (" + action->shortcut().toString() + ")"));
        action->setCheckable(true);
        rail_->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
        pageActions_[page] = group->addAction(action);
    }
}

void MainWindow::showPage(Page page) {
    pageActions_[page]->setChecked(true);
    pages_->setCurrentIndex(page);
    // The keyboard starts at the page's next step, not at whatever happens to come first.
    for (QPushButton* button : pages_->currentWidget()->findChildren<QPushButton*>()) {
        if (button->property("look") == "primary" && button->isVisible() && button->isEnabled()) {
            button->setFocus();
            break;
        }
    }
}

void MainWindow::refresh() {
    const auto& open = workspace_.open();
    const bool hasResults = workspace_.evaluation().results().has_value();
    const bool hasClasses = open && open->roles.classes.size() > 1;
    pageActions_[Explore]->setVisible(open != nullptr);
    pageActions_[Evaluate]->setVisible(hasClasses || hasResults);
    pageActions_[Explain]->setVisible(hasResults || (open && !hasClasses));
    pageActions_[Score]->setVisible(open || workspace_.scorer().model());
    const bool hasBook = !workspace_.desk().path().empty();
    pageActions_[Review]->setVisible(open || workspace_.scorer().model() || hasBook);
    rail_->setVisible(open || workspace_.scorer().model() || hasBook);
    if (pages_->currentIndex() <= Review && !pageActions_[pages_->currentIndex()]->isVisible()) {
        open ? showPage(Explore) : pages_->setCurrentIndex(pages_->count() - 1);
    }
    for (const auto& [action, possible] : conditions_) {
        action->setEnabled(possible());
    }
    QString name =
        open ? qs(std::filesystem::path(open->table().name).filename().string()) : QString();
    if (!workspace_.projectPath().empty()) {
        name = qs(workspace_.projectPath().filename().string()) + " (" + name + ")";
    }
    if (hasBook) {
        name += (open ? " · " : "") + qs(workspace_.desk().path().filename().string());
    }
    setWindowTitle(open || hasBook ? name.replace("[*]", "[*][*]") + "[*] — FraudLens"
                                   : "FraudLens[*]");
    setWindowModified(workspace_.hasUnsavedResults());
}

ChartView* MainWindow::chartInUse() const {
    QList<ChartView*> charts = pages_->currentWidget()->findChildren<ChartView*>();
    charts.removeIf([](const ChartView* chart) { return !chart->isVisible() || !chart->chart(); });
    if (charts.empty()) {
        banner_->showProblem("There is no chart on this page yet.");
        return nullptr;
    }
    return std::ranges::max(charts, {}, [](const ChartView* chart) {
        return std::pair(chart->hasFocus(), chart->width() * chart->height());
    });
}

void MainWindow::writePicture(const std::filesystem::path& path, const ChartPicture& picture) {
    workspace_.startExport(
        path, [picture](const Destination& target, const auto&) { picture.write(target); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue("geometry", saveGeometry());
    if (workspace_.activities().writing() || workspace_.writes().busy()) {
        event->ignore();
        banner_->showProblem(
            "A file is still being written. Let it finish, or cancel it, before closing.");
    } else if (!mayClose_ && workspace_.hasUnsavedResults()) {
        event->ignore();
        files_.confirmLeaving([this] {
            mayClose_ = true;
            close();
        });
    }
}

bool MainWindow::goesToBook(std::span<const std::filesystem::path> files) {
    return !files.empty() && pages_->currentIndex() == Review &&
           !workspace_.desk().path().empty() && std::ranges::all_of(files, isTable);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const std::vector<std::filesystem::path> files = droppedFiles(event);
    event->setAccepted(files.size() == 1 || goesToBook(files));
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::vector<std::filesystem::path> files = droppedFiles(event);
    if (goesToBook(files)) {
        workspace_.desk().add({.files = files});
    } else if (files.size() != 1) {
        return;
    } else if (isTable(files.front()) && pages_->currentIndex() == Score &&
               workspace_.scorer().model()) {
        workspace_.scorer().scoreFile(files.front());
    } else {
        files_.open(files.front());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace fraudlens

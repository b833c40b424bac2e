#include "ui/charts/chart_view.h"
#include "ui/common/banner.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/pages/explore/columns_dialog.h"
#include "ui/pages/explore/new_column_dialog.h"
#include "ui/pages/explore/second_file_dialog.h"
#include "ui/pages/score/score_page.h"
#include "ui/pages/score/sql_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/recent_files.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace fraudlens {

namespace {

/// An open drop-down list closes at Esc, but would let the key go on to cancel the run.
class EscapeStaysInLists : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*target*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride ||
            !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Cancel) ||
            QApplication::activePopupWidget() == nullptr) {
            return false;
        }
        event->accept();
        return false;
    }
};

} // namespace

void MainWindow::addCommand(QMenu* menu, const char* id, const QString& text,
                            const QKeySequence& keys, const std::function<void()>& perform,
                            std::function<bool()> possible) {
    QAction* action = menu->addAction(text, keys, this, perform);
    action->setObjectName(id);
    if (possible) {
        conditions_.emplace_back(action, std::move(possible));
    }
}

void MainWindow::addFileMenu() {
    const auto isOpen = [this] { return workspace_.open() != nullptr; };
    const auto hasCurve = [this] { return workspace_.hasCurrentResults(); };
    const auto finished = [this] { return workspace_.hasFinishedModel(); };
    QMenu* menu = menuBar()->addMenu("&File");
    addCommand(menu, "openFile", "&Open…", QKeySequence::Open, [this] { files_.askToOpenFile(); });
    addCommand(menu, "openFolder", "Open Fol&der…", {}, [this] {
        askForFolder(this, "Open a folder of files with the same columns",
                     [this](const auto& path) { files_.open(path); });
    });
    QMenu* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& file : recentFiles()) {
            recent->addAction(withoutMnemonic(file), this,
                              [this, file] { files_.open(pathOf(file)); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    addCommand(menu, "openSimulated", "&Try Simulated Data", {},
               [this] { files_.openSimulated(); });
    addCommand(
        menu, "addPositives", "La&bels from a List…", {},
        [this] { askForSecondFile(this, workspace_, Addition::Kind::Positives); }, isOpen);
    addCommand(
        menu, "addLookup", "Add a Loo&kup Table…", {},
        [this] { askForSecondFile(this, workspace_, Addition::Kind::Lookup); }, isOpen);
    menu->addSeparator();
    addCommand(
        menu, "save", "&Save Project", QKeySequence::Save, [this] { files_.save(); }, isOpen);
    addCommand(
        menu, "saveAs", "Save Project &As…", {"Ctrl+Shift+S"}, [this] { files_.saveAs(); }, isOpen);
    addCommand(menu, "openModelFile", "Open Mode&l…", {}, [this] {
        askToOpen(this, "Open a model", {modelFilter},
                  [this](const auto& path) { workspace_.scorer().openModel(path); });
    });
    addCommand(
        menu, "saveModel", "Fit and Save &Model…", {"Ctrl+M"},
        [this] { scorePage_->askToFitAndSave(); },
        [this, finished] { return finished() || workspace_.cannotValidate(); });
    menu->addSeparator();
    addCommand(
        menu, "exportPicture", "Export &Chart…", {"Ctrl+E"},
        [this] {
            if (ChartView* chart = chartInUse()) {
                chart->exportChart();
            }
        },
        [this, isOpen] { return isOpen() || !workspace_.desk().path().empty(); });
    addCommand(
        menu, "exportFeatures", "Export Rows with Feat&ures…", {},
        [this] { files_.askToExportFeatures(); }, isOpen);
    addCommand(
        menu, "exportFigures", "Export &Figures…", {}, [this] { files_.askToExportFigures(); },
        hasCurve);
    addCommand(
        menu, "exportScores", "Export Out-of-Fold Scor&es…", {},
        [this] { files_.askToExportScores(); }, hasCurve);
    addCommand(
        menu, "exportSql", "Export Model as S&QL…", {},
        [this] { askToExportSql(this, workspace_); },
        [this] { return workspace_.scorer().model() != nullptr; });
    addCommand(
        menu, "report", "&Write Report…", {"Ctrl+P"}, [this] { files_.askToWriteReport(); },
        finished);
    menu->addSeparator();
    addCommand(menu, "quit", "&Quit", {"Ctrl+Q"}, [this] { close(); });
}

void MainWindow::addEditMenu() {
    const auto isOpen = [this] { return workspace_.open() != nullptr; };
    QMenu* menu = menuBar()->addMenu("&Edit");
    addCommand(
        menu, "copyChart", "Copy C&hart", {"Ctrl+Shift+C"},
        [this] {
            if (const ChartView* chart = chartInUse()) {
                chart->copyChart();
                banner_->showNotice("Copied the chart.");
            }
        },
        isOpen);
    addCommand(
        menu, "copyCommand", "Copy as Co&mmand", {"Ctrl+Shift+M"},
        [this] {
            QApplication::clipboard()->setText(workspace_.command());
            banner_->showNotice("Copied: " + workspace_.command());
        },
        isOpen);
    menu->addSeparator();
    addCommand(
        menu, "editColumns", "&Columns…", {"Ctrl+L"}, [this] { showColumns(this, workspace_); },
        isOpen);
    addCommand(
        menu, "addColumn", "&New Column…", {}, [this] { askForNewColumn(this, workspace_); },
        isOpen);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    for (QAction* page : pageActions_) {
        menu->addAction(page);
    }
    menu->addSeparator();
    QMenu* themes = menu->addMenu("&Theme");
    auto* group = new QActionGroup(this);
    const QString remembered = QSettings().value("theme", "system").toString();
    for (const auto& [theme, name] :
         {std::pair(Theme::System, "System"), {Theme::Light, "Light"}, {Theme::Dark, "Dark"}}) {
        const QString id = QString(name).toLower();
        QAction* action = themes->addAction(QString("&") + name, this, [id, chosen = theme] {
            QSettings().setValue("theme", id);
            applyTheme(chosen);
        });
        action->setObjectName(id);
        action->setCheckable(true);
        group->addAction(action);
        if (id == remembered) {
            action->setChecked(true);
            applyTheme(theme);
        }
    }
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu("&Run");
    addCommand(
        menu, "runModels", "&Run Ticked Models", {"Ctrl+R"},
        [this] {
            showPage(Evaluate);
            workspace_.evaluation().run();
        },
        [this] {
            return pageActions_[Evaluate]->isVisible() && !workspace_.evaluation().running();
        });
    QApplication::instance()->installEventFilter(new EscapeStaysInLists(this));
    addCommand(menu, "cancelWork", "&Cancel", {"Esc"}, [this] {
        BackgroundJob* job = workspace_.activities().current();
        job != nullptr ? job->cancel() : banner_->hide();
    });
}

void MainWindow::addHelpMenu() {
    const auto tell = [this](const QString& title, const QString& text) {
        openDialog(new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Ok, this));
    };
    QMenu* menu = menuBar()->addMenu("&Help");
    addCommand(menu, "glossary", "&What the Figures Mean", QKeySequence::HelpContents, [tell] {
        QFile glossary(":/help/glossary.html");
        glossary.open(QIODevice::ReadOnly);
        tell("What the figures mean", QString::fromUtf8(glossary.readAll()));
    });
    addCommand(menu, "about", "&About FraudLens", {}, [tell] {
        tell("About FraudLens", "<h3>FraudLens " FRAUDLENS_VERSION
                                "</h3><p>Finds rare events in tables. It makes no network "
                                "connection.</p><p>Free software under the GNU General Public "
                                "License, version 3, with no warranty.</p>");
    });
}

} // namespace fraudlens

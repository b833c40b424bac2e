#include "ui/window/file_actions.h"

#include "core/present/desk_words.h"
#include "core/scoring/model_file.h"
#include "ui/charts/chart_export.h"
#include "ui/common/file_dialogs.h"
#include "ui/common/widgets.h"
#include "ui/window/recent_files.h"
#include "ui/window/report_dialog.h"

#include <QButtonGroup>
#include <QFontDatabase>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QRadioButton>

namespace fraudlens {

FileActions::FileActions(QWidget* window, Workspace& workspace)
    : window_(window), workspace_(workspace) {
    connect(&workspace, &Workspace::ambiguous, this, &FileActions::askAbout);
    connect(&workspace, &Workspace::dataMissing, this, &FileActions::askToLocate);
    connect(&workspace.scorer(), &Scorer::lookupNeeded, this, &FileActions::askToLocate);
    connect(&workspace, &Workspace::opened, this, rememberFile);
    connect(&workspace.desk(), &Desk::opened, this,
            [this] { rememberFile(workspace_.desk().path()); });
}

void FileActions::open(const std::filesystem::path& path) {
    const QString extension = lowerExtension(path);
    const std::string kind = kindOfPackage(path);
    if (extension == qs(modelExtension) || kind == "model") {
        workspace_.scorer().openModel(path);
    } else if (extension == qs(bookExtension)) {
        std::error_code error;
        exists(path, error) ? workspace_.desk().open(path, false, workspace_.scorer().model())
                            : emit workspace_.activities().problem(
                                  qs("There is no case book " + path.string() + "."));
    } else if (extension == qs(projectExtension) || kind == "project") {
        confirmLeaving([this, path] { workspace_.openProject(path); });
    } else {
        confirmLeaving([this, path] { workspace_.openData({path}); });
    }
}

void FileActions::openSimulated() {
    confirmLeaving([this] { workspace_.openData({}); });
}

void FileActions::askToOpenFile() {
    askToOpen(
        window_, "Open",
        {QString(tableFilter)
             .replace("Tables (", "Tables, projects and models (*.fraudlens *.flmodel *.flbook ")},
        [this](const auto& path) { open(path); });
}

QString FileActions::dataName() const {
    return qs(std::filesystem::path(workspace_.open()->table().name).filename().string())
        .section('.', 0, 0);
}

void FileActions::save(const std::function<void()>& then) {
    workspace_.projectPath().empty() ? saveAs(then)
                                     : workspace_.saveProject(workspace_.projectPath(), then);
}

void FileActions::saveAs(const std::function<void()>& then) {
    askToSave(window_, "Save the project", dataName(), {projectFilter},
              [this, then](const auto& path) {
                  workspace_.saveProject(path, [path, then] {
                      rememberFile(path);
                      if (then) {
                          then();
                      }
                  });
              });
}

void FileActions::confirmLeaving(const std::function<void()>& then) {
    if (!workspace_.hasUnsavedResults()) {
        then();
        return;
    }
    QMessageBox* box = makeQuestion(window_, "Save these results and settings as a project first?",
                                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Save);
    box->button(QMessageBox::Discard)->setText("&Don't save");
    connect(
        box->button(QMessageBox::Save), &QAbstractButton::clicked, this,
        [this, then] { save(then); }, Qt::QueuedConnection);
    connect(box->button(QMessageBox::Discard), &QAbstractButton::clicked, this, then,
            Qt::QueuedConnection);
    openDialog(box);
}

void FileActions::askToExportFeatures() {
    askToSave(window_, "Export the rows with their features", dataName() + " features",
              {csvFilter, workbookFilter},
              [this](const auto& path) { workspace_.exportFeatures(path); });
}

void FileActions::askToExportFigures() {
    askToSave(window_, "Export the figures", dataName() + " figures", {csvFilter},
              [this](const auto& path) { workspace_.exportFigures(path); });
}

void FileActions::askToExportScores() {
    askToSave(window_, "Export the out-of-fold scores", dataName() + " scores", {csvFilter},
              [this](const auto& path) { workspace_.exportScores(path); });
}

void FileActions::askToWriteReport() {
    askForReportDetails(window_, workspace_.tuner().setup().report,
                        currencySuffix(*workspace_.open()->data),
                        [this](const ReportDetails& details) {
                            workspace_.tuner().setReportDetails(details);
                            askToSave(window_, "Write a report", dataName() + " report",
                                      {"PDF (*.pdf)", "Web page (*.html)"},
                                      [this](const auto& path) { workspace_.exportReport(path); });
                        });
}

void FileActions::askAbout(const Ambiguity& ambiguity, const SettleFile& settle) {
    auto* dialog = new QDialog(window_);
    dialog->setObjectName("ambiguityDialog");
    dialog->setWindowTitle("How is this file written?");
    dialog->resize(680, 380);
    auto* preview = named(new QPlainTextEdit, "preview", "The file's first lines");
    preview->setReadOnly(true);
    preview->setLineWrapMode(QPlainTextEdit::NoWrap);
    preview->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    for (const std::string& line : ambiguity.preview) {
        preview->appendPlainText(qs(line));
    }
    preview->moveCursor(QTextCursor::Start);
    QBoxLayout* choices = down({});
    auto* group = new QButtonGroup(dialog);
    for (const Ambiguity::Answer& choice : ambiguity.choices) {
        auto* button = new QRadioButton(withoutMnemonic(qs(choice.label)));
        group->addButton(button, choices->count());
        choices->addWidget(button);
    }
    // Nothing is picked beforehand, since a wrong guess would go unnoticed.
    QWidget* buttons = makeDialogButtons(dialog, [group, ambiguity, settle] {
        if (group->checkedId() >= 0) {
            settle(ambiguity.choices[group->checkedId()].options);
        }
        return group->checkedId() >= 0;
    });
    dialog->setLayout(
        down({makeLabel(qs(ambiguity.question), "heading"), {preview, 1}, choices, buttons}, 12));
    openDialog(dialog);
}

void FileActions::askToLocate(const QString& cause, const QString& name, const LocateFile& locate) {
    QMessageBox* box = makeQuestion(window_, cause, QMessageBox::Open | QMessageBox::Cancel);
    box->button(QMessageBox::Open)->setText("&Find it…");
    connect(
        box->button(QMessageBox::Open), &QAbstractButton::clicked, this,
        [this, name, locate] { askToOpen(window_, "Find " + name, {tableFilter}, locate); },
        Qt::QueuedConnection);
    openDialog(box);
}

} // namespace fraudlens

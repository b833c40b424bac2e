#include "ui/common/file_dialogs.h"

#include "ui/common/widgets.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <algorithm>

namespace fraudlens {
namespace {

constexpr auto folderKey = "folder";

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const QStringList& filters,
                            const PathHandler& then) {
    auto* dialog =
        new QFileDialog(parent->window(), title, QSettings().value(folderKey).toString());
    dialog->setNameFilters(filters);
    // Queued, so that this dialog is gone before another opens.
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [then](const QString& file) {
            QSettings().setValue(folderKey, QFileInfo(file).absolutePath());
            then(pathOf(file));
        },
        Qt::QueuedConnection);
    return dialog;
}

QStringList extensionsOf(const QString& filters) {
    static const QRegularExpression extension(R"(\*(\.\w+))");
    QStringList found;
    for (const QRegularExpressionMatch& match : extension.globalMatch(filters)) {
        found.push_back(match.captured(1));
    }
    return found;
}

/// The file dialog asked only about the name as it was typed.
void confirmReplacing(QWidget* parent, const std::filesystem::path& path, const PathHandler& then) {
    QMessageBox* box = makeQuestion(parent->window(),
                                    qs(path.filename().string()) + " exists already. Replace it?",
                                    QMessageBox::Yes | QMessageBox::No);
    box->setDefaultButton(QMessageBox::No);
    QObject::connect(
        box->button(QMessageBox::Yes), &QAbstractButton::clicked, parent,
        [path, then] { then(path); }, Qt::QueuedConnection);
    openDialog(box);
}

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const PathHandler& then) {
    QFileDialog* dialog =
        makeFileDialog(parent, title, filters + QStringList{"All files (*)"}, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    openDialog(dialog);
}

void askToOpenSeveral(QWidget* parent, const QString& title, const QStringList& filters,
                      const std::function<void(const std::vector<std::filesystem::path>&)>& then) {
    QFileDialog* dialog =
        makeFileDialog(parent, title, filters + QStringList{"All files (*)"}, [](const auto&) {});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(
        dialog, &QFileDialog::filesSelected, parent,
        [then](const QStringList& files) {
            std::vector<std::filesystem::path> paths;
            std::ranges::transform(files, std::back_inserter(paths), pathOf);
            then(paths);
        },
        Qt::QueuedConnection);
    openDialog(dialog);
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& then) {
    QFileDialog* dialog = makeFileDialog(parent, title, {}, then);
    dialog->setFileMode(QFileDialog::Directory);
    openDialog(dialog);
}

void askToSave(QWidget* parent, const QString& title, const QString& name,
               const QStringList& filters, const PathHandler& then) {
    const auto chosen = std::make_shared<QString>(filters.front());
    QFileDialog* dialog = makeFileDialog(parent, title, filters, [=](std::filesystem::path path) {
        if (extensionsOf(filters.join(' '))
                .contains(qs(path.extension().string()), Qt::CaseInsensitive)) {
            then(path);
            return;
        }
        path += extensionsOf(*chosen).front().toStdString();
        std::error_code error;
        exists(path, error) ? confirmReplacing(parent, path, then) : then(path);
    });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [chosen](const QString& filter) { *chosen = filter; });
    static const QRegularExpression unsafe("[^\\w]+",
                                           QRegularExpression::UseUnicodePropertiesOption);
    dialog->selectFile(name.toLower().split(unsafe, Qt::SkipEmptyParts).join('-').left(80) +
                       extensionsOf(*chosen).front());
    openDialog(dialog);
}

void askForNewFile(QWidget* parent, const QString& title, const QString& name,
                   const QString& filter, const PathHandler& then) {
    const QString extension = extensionsOf(filter).front();
    QFileDialog* dialog = makeFileDialog(parent, title, {filter}, [=](std::filesystem::path path) {
        path += qs(path.string()).endsWith(extension, Qt::CaseInsensitive)
                    ? ""
                    : extension.toStdString();
        then(path);
    });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->selectFile(name + extension);
    openDialog(dialog);
}

} // namespace fraudlens

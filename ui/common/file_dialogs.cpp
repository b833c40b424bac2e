#include "ui/common/file_dialogs.h"

#include "ui/common/widgets.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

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

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters,
               const PathHandler& then) {
    QFileDialog* dialog =
        makeFileDialog(parent, title, filters + QStringList{"All files (*)"}, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    openDialog(dialog);
}

void askToSave(QWidget* parent, const QString& title, const QString& name,
               const QStringList& filters, const PathHandler& then) {
    QFileDialog* dialog = makeFileDialog(parent, title, filters, then);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto useFilter = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1).section(')', 0, 0));
    };
    useFilter(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useFilter);
    static const QRegularExpression unsafe("[^\\w]+",
                                           QRegularExpression::UseUnicodePropertiesOption);
    dialog->selectFile(name.toLower().split(unsafe, Qt::SkipEmptyParts).join('-').left(80) + "." +
                       dialog->defaultSuffix());
    openDialog(dialog);
}

} // namespace fraudlens

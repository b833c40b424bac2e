#include "ui/window/report_dialog.h"

#include "ui/common/widgets.h"

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace fraudlens {

void askForReportDetails(QWidget* window, const ReportDetails& before,
                         const std::string& usualCurrency,
                         const std::function<void(const ReportDetails&)>& then) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("reportDialog");
    dialog->setWindowTitle("Write a report");
    dialog->resize(520, 320);
    auto* title = named(new QLineEdit(qs(before.title)), "reportTitle", "Title");
    auto* author = named(new QLineEdit(qs(before.author)), "reportAuthor", "Author");
    auto* currency = named(new QLineEdit(qs(before.currency)), "reportCurrency", "Currency",
                           "It is shown after each sum of money. Nothing is converted.");
    auto* note = named(new QPlainTextEdit(qs(before.note)), "reportNote", "Note");
    title->setPlaceholderText("Where to draw the line");
    currency->setPlaceholderText(usualCurrency.empty() ? "such as EUR"
                                                       : qs(usualCurrency).trimmed());
    note->setPlaceholderText("Your own words, for the first page");
    note->setTabChangesFocus(true);
    auto* form = new QFormLayout;
    form->addRow("&Title", title);
    form->addRow("&Author", author);
    form->addRow("&Currency", currency);
    form->addRow("&Note", note);
    const auto accept = [=] {
        const auto typed = [](const QString& text) { return text.trimmed().toStdString(); };
        then({typed(title->text()), typed(author->text()), typed(currency->text()),
              typed(note->toPlainText())});
        return true;
    };
    dialog->setLayout(
        down({makeLabel("All of these may stay empty. The project keeps them.", "muted"),
              {form, 1},
              makeDialogButtons(dialog, accept)},
             12));
    openDialog(dialog);
}

} // namespace fraudlens

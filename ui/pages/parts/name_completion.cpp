#include "ui/pages/parts/name_completion.h"

#include "ui/common/text.h"
#include "ui/workspace/workspace.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

namespace fraudlens {

void completeNames(QLineEdit* field, Workspace& workspace) {
    auto* names = new QStringListModel(field);
    auto* completer = new QCompleter(names, field);
    completer->setWidget(field);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    const auto typedName = [field] {
        static const QRegularExpression atEnd(R"((?:^|\(|\b(?:and|or|not) )\s*(\w+)$)",
                                              QRegularExpression::CaseInsensitiveOption |
                                                  QRegularExpression::UseUnicodePropertiesOption);
        return atEnd.match(field->text().left(field->cursorPosition())).captured(1);
    };
    QObject::connect(field, &QLineEdit::textEdited, completer, [=, &workspace] {
        if (!workspace.open()) {
            return;
        }
        QStringList all;
        const Dataset& data = *workspace.open()->data;
        for (const Table* table : {data.table.get(), data.derived.get()}) {
            for (std::size_t place = 0; table != nullptr && place < table->columns.size();
                 ++place) {
                all.push_back(qs(table->columns[place].name));
            }
        }
        names->setStringList(all);
        completer->setCompletionPrefix(typedName());
        typedName().isEmpty() || completer->completionCount() == 0 ? completer->popup()->hide()
                                                                   : completer->complete();
    });
    QObject::connect(completer, qOverload<const QString&>(&QCompleter::activated), field,
                     [=](const QString& name) {
                         field->cursorBackward(true, static_cast<int>(typedName().size()));
                         field->insert(name + " ");
                     });
}

} // namespace fraudlens

#include "ui/window/welcome_page.h"

#include "ui/common/widgets.h"
#include "ui/window/file_actions.h"
#include "ui/window/recent_files.h"

#include <QFileInfo>

namespace fraudlens {

QWidget* makeWelcomePage(FileActions& files) {
    const auto centred = [](const Part& part) { return across({Stretch(), part, Stretch()}); };
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/fraudlens.svg").pixmap(88));
    QBoxLayout* buttons =
        across({makeButton(
                    "open", "Open a file…", {}, [&files] { files.askToOpenFile(); }, "primary"),
                makeButton("simulated", "Try simulated data",
                           "Twelve weeks of simulated card transactions.",
                           [&files] { files.openSimulated(); })});
    QBoxLayout* recent = down({});
    recent->setSpacing(0);
    for (const QString& file : recentFiles()) {
        if (recent->count() == 0) {
            recent->addLayout(centred(makeCaption("Recent", "muted")));
        }
        recent->addLayout(centred(makeButton(
            "recent", withoutMnemonic(QFileInfo(file).fileName()), file,
            [&files, file] { files.open(pathOf(file)); }, "link")));
    }
    auto* target = new QFrame;
    setLook(target, "drop");
    target->setLayout(down(
        {Stretch(), centred(logo),
         centred(makeCaption("Drop a CSV file or a workbook here", "headline")),
         makeHint(
             "FraudLens finds rare events in tables: see what is in the file, compare models, and "
             "choose where to draw the line.\nProjects, models and case books open here too. "
             "Nothing "
             "leaves this computer."),
         centred(buttons), recent, Stretch()},
        24));
    target->layout()->setSpacing(14);
    return makePane(down({target}, 40));
}

} // namespace fraudlens

#include "ui/pages/parts/part_notice.h"

#include "core/table/words.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

namespace fraudlens {

QWidget* makePartNotice(Workspace& workspace) {
    QLabel* words = named(makeLabel(), "partNotice", {});
    QFrame* notice = makeCard(across({{words, 1},
                                      makeButton(
                                          "allRowsAgain", "All rows again", {},
                                          [&workspace] { workspace.useAllRows(); }, "link")}));
    setLook(notice, "notice");
    notice->hide();
    QObject::connect(&workspace, &Workspace::dataChanged, notice, [&workspace, words, notice] {
        const std::string& where = workspace.open()->source.where;
        words->setText(qs("Only the rows where " + shortened(where, 120) + " are in use."));
        notice->setVisible(!where.empty());
    });
    return notice;
}

} // namespace fraudlens

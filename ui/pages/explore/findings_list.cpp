#include "ui/pages/explore/findings_list.h"

#include "core/base/format.h"
#include "ui/common/widgets.h"
#include "ui/workspace/workspace.h"

#include <QScrollArea>
#include <QScrollBar>

namespace fraudlens {
namespace {

constexpr std::size_t mostFindingsListed = 60;

/// Looks the finding up again, as other edits may come first.
Workspace::Edit undoing(const Finding& clicked) {
    return [clicked](DataChoices& source, const OpenData& open) {
        for (const Finding& finding : open.findings(settleRule(*open.data, {}))) {
            if (finding.kind == clicked.kind && finding.column == clicked.column && finding.undo) {
                source.roles = finding.undo->choices.value_or(source.roles);
                source.read = finding.undo->readOptions.value_or(source.read);
            }
        }
    };
}

/// As tall as its findings, up to a share of the window; then it scrolls.
class FindingsArea : public QScrollArea {
public:
    explicit FindingsArea(Workspace& workspace) : workspace_(workspace) {
        named(this, "findings", "Findings");
        setLook(this, "bare");
        setWidgetResizable(true);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        verticalScrollBar()->setMinimumHeight(1);
        connect(&workspace, &Workspace::dataChanged, this, &FindingsArea::refresh);
        connect(&workspace.evaluation(), &Evaluation::planChanged, this, &FindingsArea::refresh);
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QScrollArea::resizeEvent(event);
        // A scroll area ignores a resize that comes during another.
        QTimer::singleShot(0, this, &FindingsArea::fit);
    }

private:
    void fit() {
        if (widget() != nullptr && widget()->hasHeightForWidth()) {
            setFixedHeight(
                std::min(widget()->heightForWidth(viewport()->width()), window()->height() / 7));
        }
    }

    void refresh() {
        const std::vector<Finding> findings = workspace_.findings();
        const std::span<const Finding> all = findings;
        std::string shown;
        for (const Finding& finding : all) {
            shown += finding.message;
        }
        // Building the list anew would take the keyboard's focus from it.
        if (std::exchange(shown_, shown) == shown) {
            return;
        }
        QBoxLayout* lines = down({});
        lines->setSpacing(0);
        for (const Finding& finding : all.first(std::min(all.size(), mostFindingsListed))) {
            QBoxLayout* line = across({{makeLabel(qs(finding.message)), 1}}, 1);
            if (finding.undo) {
                const auto apply = [this, finding] { workspace_.edit(undoing(finding)); };
                line->addWidget(makeButton("undo", withoutMnemonic(qs(finding.undo->label)),
                                           qs(finding.message), apply, "link"));
            }
            lines->addLayout(line);
        }
        if (all.size() > mostFindingsListed) {
            lines->addWidget(makeLabel(
                qs(formatCount(all.size() - mostFindingsListed) + " more are under Columns."),
                "muted"));
        }
        setWidget(makePane(lines));
        widget()->setMinimumHeight(1);
        fit();
    }

    Workspace& workspace_;
    std::string shown_;
};

} // namespace

QWidget* makeFindingsList(Workspace& workspace) {
    QLabel* title = makeCaption({}, "heading");
    title->setAlignment(Qt::AlignTop);
    title->setMargin(2);
    auto* frame = new QFrame;
    setLook(frame, "notice");
    frame->setLayout(across({title, {new FindingsArea(workspace), 1}}, 4));
    QObject::connect(&workspace, &Workspace::dataChanged, frame, [&workspace, frame, title] {
        const std::size_t count = workspace.findings().size();
        title->setText(qs(formatCount(count, "finding", "findings")));
        frame->setHidden(count == 0);
    });
    return frame;
}

} // namespace fraudlens

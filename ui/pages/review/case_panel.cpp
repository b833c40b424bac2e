#include "ui/pages/review/case_panel.h"

#include "core/base/format.h"
#include "core/present/book_words.h"
#include "core/table/words.h"
#include "ui/common/widgets.h"
#include "ui/pages/parts/entity_dialog.h"
#include "ui/pages/parts/timeline_view.h"
#include "ui/workspace/workspace.h"

#include <QComboBox>
#include <QLineEdit>

#include <algorithm>
#include <utility>

namespace fraudlens {

CasePanel::CasePanel(Workspace& workspace)
    : desk_(workspace.desk()), title_(named(makeLabel({}, "headline"), "caseTitle", {})),
      reasons_(named(makeLabel(), "caseReasons", {})),
      earlier_(named(makeLabel({}, "notice"), "caseEarlier", {})),
      entity_(
          named(new QComboBox, "caseEntity", "Whose timeline", "Whose recent payments are shown.")),
      timeline_(new TimelineView), note_(named(new QLineEdit, "note", "Note")) {
    note_->setPlaceholderText("Note");
    entity_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QPushButton* links = makeButton(
        "caseLinks", "Links…", "Show its totals and links, from the open file.",
        [this, &workspace] { showEntity(this, workspace, entityShown_); }, "link");
    setLayout(
        down({across({{title_, 1}, entity_, links}), reasons_, earlier_, {timeline_, 1}, note_}));
    earlier_->hide();
    entity_->hide();
    links->hide();
    connect(&desk_, &Desk::detailsRead, this,
            [this, &workspace, links](std::int64_t id, const CaseDetails& details) {
                if (id == shown_) {
                    showDetails(details);
                    entityShown_ = {details.entity, details.timeline.card};
                    links->setVisible(!entityShown_.value.empty() &&
                                      hasEntityView(workspace, details.entity));
                }
            });
    connect(&desk_, &Desk::verdictsChanged, this, &CasePanel::showState);
    connect(&desk_, &Desk::closing, this, [this] {
        storeNote();
        shown_ = 0;
    });
    connect(entity_, &QComboBox::activated, this, [this] {
        if (const auto own = place()) {
            desk_.readDetails(*own, entity_->currentText().toStdString());
        }
    });
    connect(note_, &QLineEdit::editingFinished, this, &CasePanel::storeNote);
    connect(note_, &QLineEdit::returnPressed, this, &CasePanel::noteEntered);
}

std::optional<std::size_t> CasePanel::place() const {
    const auto one = std::ranges::find(desk_.cases(), shown_, &Case::id);
    return one == desk_.cases().end() ? std::nullopt
                                      : std::optional<std::size_t>(one - desk_.cases().begin());
}

void CasePanel::showCase(std::size_t place) {
    storeNote();
    const Case& one = desk_.cases().at(place);
    if (std::exchange(shown_, one.id) != one.id) {
        timeline_->clear();
        earlier_->hide();
    }
    if (note_->text() != qs(one.note)) {
        note_->setText(qs(one.note));
    }
    showState();
    desk_.readDetails(place);
}

void CasePanel::showState() {
    const auto own = place();
    if (!own) {
        return;
    }
    const Case& one = desk_.cases()[*own];
    title_->setText(qs((one.card.empty() ? "" : one.card + "  ·  ") + one.day + "  ·  score " +
                       formatScore(one.score)));
    showText(reasons_, qs((one.reasons.empty() ? "" : "Raised by " + one.reasons + ". ") +
                          (one.chargedBack ? "It was charged back. " : "") + verdictSentence(one))
                           .trimmed());
}

void CasePanel::showDetails(const CaseDetails& details) {
    constexpr std::size_t mostNamed = 4;
    timeline_->setTimeline(details.timeline);
    showText(earlier_, details.earlier.empty()
                           ? ""
                           : qs("On this card: " + shortList(details.earlier, mostNamed) + "."));
    entity_->clear();
    for (const std::string& entity : details.entities) {
        entity_->addItem(qs(entity));
    }
    entity_->setCurrentText(qs(details.entity));
    entity_->setVisible(details.entities.size() > 1);
}

void CasePanel::storeNote() {
    if (note_->isModified() && shown_ != 0) {
        desk_.setNote(shown_, note_->text().toStdString());
    }
    note_->setModified(false);
}

} // namespace fraudlens

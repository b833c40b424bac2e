#include "ui/common/widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QScrollArea>
#include <QStyle>

namespace fraudlens {
namespace {

constexpr int partSpacing = 6;

QBoxLayout* makeBox(QBoxLayout::Direction direction, std::initializer_list<Part> parts,
                    int margin) {
    auto* box = new QBoxLayout(direction);
    box->setContentsMargins(margin, margin, margin, margin);
    box->setSpacing(partSpacing);
    for (const Part& part : parts) {
        if (const auto* widget = std::get_if<QWidget*>(&part.item)) {
            box->addWidget(*widget, part.stretch);
        } else if (const auto* layout = std::get_if<QLayout*>(&part.item)) {
            box->addLayout(*layout, part.stretch);
        } else {
            box->addStretch(part.stretch);
        }
    }
    return box;
}

} // namespace

void setLook(QWidget* widget, const char* look) {
    if (widget->property("look") == look) {
        return;
    }
    widget->setProperty("look", QString(look));
    if (auto* label = qobject_cast<QLabel*>(widget)) {
        label->setMargin(QStringList{"notice", "problem", "done"}.contains(look) ? 5 : 0);
    }
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeCaption(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    if (std::string_view(look) == "headline") {
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * 1.2);
        label->setFont(font);
    }
    return label;
}

QLabel* makeLabel(const QString& text, const char* look) {
    QLabel* label = makeCaption(text, look);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // One long word of the user's must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QPushButton* makeButton(const char* id, const QString& text, const QString& help,
                        const std::function<void()>& onClick, const char* look) {
    auto* button = named(new QPushButton(text), id, {}, help);
    button->setAutoDefault(false);
    setLook(button, look);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

QBoxLayout* across(std::initializer_list<Part> parts, int margin) {
    return makeBox(QBoxLayout::LeftToRight, parts, margin);
}

QBoxLayout* down(std::initializer_list<Part> parts, int margin) {
    return makeBox(QBoxLayout::TopToBottom, parts, margin);
}

QComboBox* makeNarrowCombo() {
    auto* combo = new QComboBox;
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(14);
    combo->setMaxVisibleItems(20);
    return combo;
}

QWidget* makePane(QLayout* layout) {
    auto* pane = new QWidget;
    pane->setLayout(layout);
    return pane;
}

QFrame* makeCard(QLayout* layout) {
    auto* card = new QFrame;
    setLook(card, "card");
    layout->setContentsMargins(8, 6, 8, 6);
    card->setLayout(layout);
    return card;
}

QScrollArea* makeScrolling(QWidget* content) {
    auto* area = new QScrollArea;
    setLook(area, "bare");
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    // Its wrapped text decides its height, not a guess made at another width.
    content->setMinimumHeight(1);
    area->setWidget(content);
    return area;
}

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<Part> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(partSpacing);
    QList<int> sizes;
    for (const Part& part : parts) {
        splitter->addWidget(std::get<QWidget*>(part.item));
        splitter->setStretchFactor(splitter->count() - 1, part.stretch > 0 ? 1 : 0);
        sizes.push_back(std::abs(part.stretch));
    }
    splitter->setSizes(sizes);
    return splitter;
}

QLabel* makeHint(const QString& text) {
    QLabel* hint = makeLabel(text, "muted");
    hint->setAlignment(Qt::AlignCenter);
    return hint;
}

QMessageBox* makeQuestion(QWidget* window, const QString& text,
                          QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox(QMessageBox::Question, "FraudLens", {}, buttons, window);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

void openDialog(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QWidget* makeDialogButtons(QDialog* dialog, const std::function<bool()>& accept) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [dialog, accept] {
        if (accept()) {
            dialog->accept();
        }
    });
    return buttons;
}

} // namespace fraudlens

#pragma once

#include "ui/common/text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

#include <QMessageBox>
#include <functional>
#include <variant>

class QComboBox;
class QDialog;
class QScrollArea;

namespace fraudlens {

/// Picks one of the looks in resources/styles/app.qss.
void setLook(QWidget* widget, const char* look);

/// Gives a control its object name, and the name and help that a screen reader says.
template <class Widget>
Widget* named(Widget* widget, const char* id, const QString& name, const QString& help = {}) {
    widget->setObjectName(id);
    widget->setAccessibleName(name);
    widget->setAccessibleDescription(help);
    widget->setToolTip(plainTip(help));
    return widget;
}

/// Wrapped plain text, whatever it looks like.
[[nodiscard]] QLabel* makeLabel(const QString& text = {}, const char* look = "");
/// The same on one line.
[[nodiscard]] QLabel* makeCaption(const QString& text = {}, const char* look = "");
/// Hides the label when the text is empty.
void showText(QLabel* label, const QString& text);

[[nodiscard]] QPushButton* makeButton(const char* id, const QString& text, const QString& help,
                                      const std::function<void()>& onClick, const char* look = "");

/// A list of the user's names, which may be long and must not widen the window.
[[nodiscard]] QComboBox* makeNarrowCombo();

struct Stretch {};

/// A widget, a layout or empty space, with its share of the spare room.
struct Part {
    Part(QWidget* widget, int share = 0) : item(widget), stretch(share) {}
    Part(QLayout* layout, int share = 0) : item(layout), stretch(share) {}
    Part(Stretch space) : item(space), stretch(1) {}

    std::variant<QWidget*, QLayout*, Stretch> item;
    int stretch;
};

[[nodiscard]] QBoxLayout* across(std::initializer_list<Part> parts, int margin = 0);
[[nodiscard]] QBoxLayout* down(std::initializer_list<Part> parts, int margin = 0);

[[nodiscard]] QWidget* makePane(QLayout* layout);
[[nodiscard]] QFrame* makeCard(QLayout* layout);
[[nodiscard]] QScrollArea* makeScrolling(QWidget* content);
/// Each part is a widget with its starting size, which is also its share of spare room; a size
/// below zero keeps that width when the window grows.
[[nodiscard]] QSplitter* makeSplitter(Qt::Orientation orientation,
                                      std::initializer_list<Part> parts);

/// A message in the middle of a panel that has nothing else to show.
[[nodiscard]] QLabel* makeHint(const QString& text = {});

[[nodiscard]] QMessageBox* makeQuestion(QWidget* window, const QString& text,
                                        QMessageBox::StandardButtons buttons);
/// Opens a dialog that deletes itself, without a nested event loop.
void openDialog(QDialog* dialog);

/// OK and Cancel; `accept` says whether the dialog may close.
[[nodiscard]] QWidget* makeDialogButtons(QDialog* dialog, const std::function<bool()>& accept);

} // namespace fraudlens

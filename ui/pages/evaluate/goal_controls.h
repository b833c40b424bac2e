#pragma once

#include "core/thresholds/aim.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace fraudlens {

class Tuner;

/// The goal, its number, the review cost and the true share. What is refused stays in the boxes,
/// with the cause beneath, so that it can be mended.
class GoalControls : public QWidget {
public:
    explicit GoalControls(Tuner& tuner);

private:
    [[nodiscard]] Goal goalOfKind() const;
    void showAim();
    void showKind();
    void apply();

    Tuner& tuner_;
    QComboBox* kind_;
    QLineEdit* value_;
    QLabel* unit_;
    QLineEdit* cost_;
    QLineEdit* share_;
    QLabel* refusal_;
};

} // namespace fraudlens

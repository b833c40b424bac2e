#pragma once

#include "core/thresholds/aim.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace fraudlens {

class GoalRow;
class Tuner;

/// The goals, the costs and the true share. What is refused stays in the boxes,
/// with the cause beneath, so that it can be mended.
class GoalControls : public QWidget {
public:
    explicit GoalControls(Tuner& tuner);

private:
    void showAim();
    void showBlocks(bool shown);
    void apply();

    Tuner& tuner_;
    GoalRow* review_;
    GoalRow* block_;
    QLineEdit* cost_;
    QLineEdit* blockCost_;
    QLineEdit* share_;
    QWidget* blockPane_;
    QPushButton* addBlocks_;
    QLabel* refusal_;
};

} // namespace fraudlens

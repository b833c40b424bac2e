#pragma once

#include "core/thresholds/tested_rows.h"

#include <QFrame>

#include <array>

class QLabel;
class QPushButton;

namespace fraudlens {

class Tuner;
class GridTable;

/// Where do I draw the line, and can I trust that?
class ThresholdPanel : public QFrame {
    Q_OBJECT

public:
    explicit ThresholdPanel(Tuner& tuner);

signals:
    void outcomeClicked(fraudlens::Outcome outcome);

private:
    [[nodiscard]] QLayout* makeMatrix();
    void refresh();
    void showFigures(const Confusion& counts);

    Tuner& tuner_;
    QLabel* title_;
    QLabel* hint_;
    QWidget* body_;
    QLabel* sentence_;
    std::array<QLabel*, 2> classNames_{};
    std::array<QPushButton*, 4> cells_{};
    GridTable* figures_;
    QLabel* trust_;
    QLabel* ranges_;
    QLabel* accuracy_;
};

} // namespace fraudlens

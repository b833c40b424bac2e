#pragma once

#include "ui/pages/parts/outcomes.h"

#include <QFrame>

#include <array>

class QGridLayout;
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
    void showMatrix(const Confusion& counts);
    void showFigures();

    Tuner& tuner_;
    QLabel* title_;
    std::array<QLabel*, 2> bandNames_{};
    QLabel* hint_;
    QWidget* body_;
    QLabel* sentence_;
    QGridLayout* matrix_ = nullptr;
    std::array<QLabel*, 2> classNames_{};
    std::array<QLabel*, 4> amounts_{}; ///< A caption, and one for each decision.
    std::array<QPushButton*, outcomeCells.size()> cells_{};
    GridTable* figures_;
    QLabel* trust_;
    QLabel* ranges_;
    QLabel* accuracy_;
};

} // namespace fraudlens

#pragma once

#include "core/explain/row_reasons.h"

#include <QWidget>

#include <array>

class QLabel;

namespace fraudlens {

class ChartView;
class Workspace;

/// Why the selected row got its score, with its values placed on the classes' histograms.
class ReasonsPanel : public QWidget {
public:
    explicit ReasonsPanel(Workspace& workspace);

    void showRow(Row row);
    void showHint(const QString& hint);

private:
    void showExplanation(Row row, const RowExplanation& explanation);

    void showTimeline();

    Workspace& workspace_;
    Row row_ = 0;
    QWidget* timeline_ = nullptr;
    QLabel* title_;
    QLabel* sentence_;
    ChartView* bars_;
    std::array<QLabel*, 6> valueNames_{};
    std::array<ChartView*, 6> values_{};
    QWidget* valuesPane_;
};

} // namespace fraudlens

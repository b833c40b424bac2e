#pragma once

#include "core/base/row.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace fraudlens {

class ChartView;
class FeatureGrid;
class GridTable;
class RowsView;
class Workspace;

/// What is in this file?
class ExplorePage : public QWidget {
    Q_OBJECT

public:
    explicit ExplorePage(Workspace& workspace);

signals:
    void nextRequested();
    void rowActivated(fraudlens::Row row);

private:
    [[nodiscard]] QWidget* makeSummaryCards();
    [[nodiscard]] QWidget* makeTabs();
    void refresh();
    void refreshSummary();
    void refreshFeatures();

    Workspace& workspace_;
    QLabel* headline_;
    QLabel* roles_;
    QWidget* classPrompt_;
    ChartView* balance_;
    GridTable* amounts_;
    ChartView* overTime_;
    QLabel* key_;
    QComboBox* order_;
    FeatureGrid* grid_;
    RowsView* rows_;
    QWidget* summary_ = nullptr;
};

} // namespace fraudlens

#pragma once

#include "core/thresholds/outcomes.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTabWidget;

namespace fraudlens {

class RowsTab;
class Workspace;

/// Why was this row flagged, and what did the model learn?
class ExplainPage : public QWidget {
public:
    explicit ExplainPage(Workspace& workspace);

    void showOutcome(Outcome outcome);
    void showRow(Row row);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void refreshModels();

    Workspace& workspace_;
    QComboBox* model_;
    QWidget* header_;
    QLabel* unusualNote_;
    QLabel* hint_;
    QTabWidget* tabs_;
    RowsTab* rows_;
};

} // namespace fraudlens

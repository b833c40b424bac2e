#pragma once

#include <QWidget>

class QLabel;
class QListWidget;
class QMenu;
class QPushButton;

namespace fraudlens {

class ChartView;
class Evaluation;
class Workspace;

/// Which models to compare, how to validate them, and Run.
class ModelsPanel : public QWidget {
public:
    explicit ModelsPanel(Workspace& workspace);

private:
    void refreshEntries();
    void refreshCurrent();
    void refreshPlan();
    void refreshRun();
    void fillAddMenu(QMenu& menu);
    void tuneCurrent();
    void showTuned();
    void editCurrent();

    Workspace& workspace_;
    Evaluation& evaluation_;
    QListWidget* list_;
    QLabel* description_;
    QPushButton* settings_;
    QLabel* plan_;
    QLabel* reason_;
    ChartView* timeline_;
    QPushButton* run_;
    std::string tuned_;
};

} // namespace fraudlens

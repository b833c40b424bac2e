#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QMenu;
class QPushButton;

namespace fraudlens {

class GridTable;
class RowsView;
class TransactionPanel;
class Workspace;

/// How do I use it tomorrow?
class ScorePage : public QWidget {
public:
    explicit ScorePage(Workspace& workspace);

    void askToFitAndSave();

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QWidget* makeModelCard();
    [[nodiscard]] QWidget* makeFileCard();
    void fillAddMenu(QMenu& menu);
    void refreshModel();
    void refreshFile();
    void listRows();

    Workspace& workspace_;
    QLabel* model_;
    QPushButton* fit_;
    GridTable* promise_;
    QLabel* summary_;
    QCheckBox* everyRow_;
    QPushButton* add_;
    QPushButton* export_;
    QLabel* warnings_;
    RowsView* rows_;
    QLabel* fileHint_;
    TransactionPanel* transaction_;
    QWidget* work_;
    QWidget* modelHint_;
};

} // namespace fraudlens

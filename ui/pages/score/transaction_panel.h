#pragma once

#include "core/explain/row_reasons.h"
#include "core/scoring/typed_row.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QScrollArea;

namespace fraudlens {

class ChartView;
class Workspace;

/// One transaction, typed, pasted or picked, whose score follows its values.
class TransactionPanel : public QWidget {
public:
    explicit TransactionPanel(Workspace& workspace);

    void setCells(const std::vector<std::string>& cells);

private:
    void rebuild();
    void paste();
    void rescore();
    void showVerdict(const TypedScore& explanation);

    Workspace& workspace_;
    QScrollArea* form_;
    std::vector<std::string> cells_;
    std::vector<QLineEdit*> fields_; ///< For the first of them.
    QLabel* verdict_;
    ChartView* reasons_;
};

} // namespace fraudlens

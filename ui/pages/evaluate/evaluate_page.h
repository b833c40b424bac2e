#pragma once

#include "core/thresholds/outcomes.h"

#include <QWidget>

namespace fraudlens {

class Workspace;

/// Which model finds the positives, and where do I draw the line?
class EvaluatePage : public QWidget {
    Q_OBJECT

public:
    explicit EvaluatePage(Workspace& workspace);

signals:
    void outcomeClicked(fraudlens::Outcome outcome);
};

} // namespace fraudlens

#pragma once

#include "core/base/row.h"

#include <QWidget>

namespace fraudlens {

class Workspace;

/// What is in this file?
class ExplorePage : public QWidget {
    Q_OBJECT

public:
    explicit ExplorePage(Workspace& workspace);

signals:
    void nextRequested();
    void reasonsRequested(fraudlens::Row row);

private:
    [[nodiscard]] QLayout* makeHeader();
    [[nodiscard]] QWidget* makeTabs();
    void openRow(Row row);

    Workspace& workspace_;
};

} // namespace fraudlens

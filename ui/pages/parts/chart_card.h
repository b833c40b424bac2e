#pragma once

#include "ui/charts/chart_view.h"
#include "ui/common/widgets.h"

namespace fraudlens {

/// A chart under its own title and an export button.
[[nodiscard]] inline QFrame* makeChartCard(ChartView* view, const QString& titleWhileEmpty) {
    QLabel* title = makeLabel(titleWhileEmpty, "heading");
    QObject::connect(view, &ChartView::chartChanged, title, [view, title, titleWhileEmpty] {
        title->setText(view->chart() ? view->chart()->title : titleWhileEmpty);
    });
    return makeCard(down({across({{title, 1}, view->makeExportButton()}), {view, 1}}));
}

} // namespace fraudlens

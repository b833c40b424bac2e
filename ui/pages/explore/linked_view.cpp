#include "ui/pages/explore/linked_view.h"

#include "ui/workspace/workspace.h"

#include <utility>

namespace fraudlens {

LinkedView::LinkedView(Workspace& workspace) : workspace_(workspace), job_(workspace.activities()) {
    connect(&workspace, &Workspace::dataChanged, this, [this] {
        otherData_ = true;
        refresh();
    });
    connect(&exploration(), &Exploration::counted, this, [this] {
        behind_ = true;
        catchUp();
    });
    connect(&job_, &BackgroundJob::busyChanged, this, &LinkedView::catchUp);
}

Exploration& LinkedView::exploration() const {
    return workspace_.exploration();
}

void LinkedView::refresh() {
    behind_ = false;
    job_.cancel();
    behind_ = true;
    catchUp();
}

void LinkedView::showEvent(QShowEvent* /*event*/) {
    catchUp();
}

void LinkedView::catchUp() {
    if (!isVisible() || job_.busy() || !std::exchange(behind_, false)) {
        return;
    }
    if (std::exchange(otherData_, false)) {
        startOver();
    }
    follow();
}

} // namespace fraudlens

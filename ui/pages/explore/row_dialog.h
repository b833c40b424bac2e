#pragma once

#include "core/base/row.h"

#include <functional>

class QWidget;

namespace fraudlens {

class Workspace;

/// Every cell of one row. `explain` is offered where a model can give the row's reasons.
void showRow(QWidget* parent, Workspace& workspace, Row row, const std::function<void()>& explain);

} // namespace fraudlens

#pragma once

#include <cstddef>

class QWidget;

namespace fraudlens {

class Workspace;

/// One feature, large, to zoom into and hover over.
void showFeature(QWidget* parent, Workspace& workspace, std::size_t feature);

} // namespace fraudlens

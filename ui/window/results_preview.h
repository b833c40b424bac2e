#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Covers `pages` with a project's stored results for as long as its data loads.
void previewResultsOver(QWidget& pages, Workspace& workspace);

} // namespace fraudlens

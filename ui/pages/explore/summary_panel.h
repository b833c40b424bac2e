#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The class balance, the timeline and the amounts of the selected rows.
[[nodiscard]] QWidget* makeSummaryPanel(Workspace& workspace);

} // namespace fraudlens

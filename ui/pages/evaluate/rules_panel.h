#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The kept rules with their figures, to add to, edit and remove.
[[nodiscard]] QWidget* makeRulesPanel(Workspace& workspace);

} // namespace fraudlens

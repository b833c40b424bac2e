#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// The selected rows by the values of one or two columns.
[[nodiscard]] QWidget* makeGroupsTab(Workspace& workspace);

} // namespace fraudlens

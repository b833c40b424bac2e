#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// A small chart of every feature, or one of them enlarged.
[[nodiscard]] QWidget* makeFeaturesTab(Workspace& workspace);

} // namespace fraudlens

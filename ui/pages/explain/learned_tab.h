#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// A hand-made model's means and votes, or a rules model's rules.
[[nodiscard]] QWidget* makeLearnedTab(Workspace& workspace);

} // namespace fraudlens

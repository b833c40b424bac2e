#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// A model's rules, votes, weights or first questions, and a summary of its reasons.
[[nodiscard]] QWidget* makeLearnedTab(Workspace& workspace);

} // namespace fraudlens

#pragma once

class QWidget;

namespace fraudlens {

class Evaluation;

/// The curves, and the other views of the chosen model that share their marker.
[[nodiscard]] QWidget* makeCurvesPanel(Evaluation& evaluation);

} // namespace fraudlens

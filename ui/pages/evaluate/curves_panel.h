#pragma once

class QWidget;

namespace fraudlens {

class Tuner;

/// The curves, and the other views of the chosen model that share their marker.
[[nodiscard]] QWidget* makeCurvesPanel(Tuner& tuner);

} // namespace fraudlens

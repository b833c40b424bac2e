#pragma once

class QStatusBar;
class QWidget;

namespace fraudlens {

class Activities;

/// Shows the work in hand with its progress, time left and Cancel, beside the banner.
[[nodiscard]] QStatusBar* makeStatusLine(Activities& activities, QWidget* banner);

} // namespace fraudlens

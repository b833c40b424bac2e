#pragma once

class QStatusBar;

namespace fraudlens {

class Activities;

/// Shows the work in hand with its progress, time left and Cancel.
[[nodiscard]] QStatusBar* makeStatusLine(Activities& activities);

} // namespace fraudlens

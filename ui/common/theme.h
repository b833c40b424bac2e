#pragma once

namespace fraudlens {

enum class Theme { System, Light, Dark };

/// Restyles the whole application. System is light or dark as the desktop's palette was at start.
void applyTheme(Theme theme);

} // namespace fraudlens

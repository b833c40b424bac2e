#pragma once

class QWidget;

namespace fraudlens {

class FileActions;

/// What shows while no file is open: a drop target, Open, recent files and simulated data.
[[nodiscard]] QWidget* makeWelcomePage(FileActions& files);

} // namespace fraudlens

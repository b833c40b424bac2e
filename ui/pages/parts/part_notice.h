#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Says so while only a part of the file is in use, and offers the way back.
[[nodiscard]] QWidget* makePartNotice(Workspace& workspace);

} // namespace fraudlens

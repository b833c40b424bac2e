#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// History, the sheet, currency rates and second files, for the Columns dialog. Each shows only
/// where it applies, and a change applies at once.
[[nodiscard]] QWidget* makeSourceSettings(Workspace& workspace);

} // namespace fraudlens

#pragma once

class QComboBox;
class QWidget;

namespace fraudlens {

class Workspace;

/// Every column's kind and role with the reason for each guess. A change applies at once.
void showColumns(QWidget* parent, Workspace& workspace);

/// Shows and sets the label's positive value.
[[nodiscard]] QComboBox* makePositivePicker(Workspace& workspace);

} // namespace fraudlens

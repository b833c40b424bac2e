#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

void showValidationSettings(QWidget* parent, Workspace& workspace);

} // namespace fraudlens

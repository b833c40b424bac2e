#pragma once

class QWidget;

namespace fraudlens {

class Workspace;

/// Writes the saved model as SQL, for an engine and table that it asks for.
void askToExportSql(QWidget* parent, Workspace& workspace);

} // namespace fraudlens

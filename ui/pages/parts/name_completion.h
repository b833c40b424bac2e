#pragma once

class QLineEdit;

namespace fraudlens {

class Workspace;

/// Offers the open data's columns and history features for the word that is being typed.
void completeNames(QLineEdit* field, Workspace& workspace);

} // namespace fraudlens

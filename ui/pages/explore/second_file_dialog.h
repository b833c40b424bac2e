#pragma once

#include "core/table/table.h"

class QWidget;

namespace fraudlens {

class Workspace;

/// Asks for a lookup table or a list of positives, guesses its key and shows how it matches.
void askForSecondFile(QWidget* parent, Workspace& workspace, Addition::Kind kind);

} // namespace fraudlens

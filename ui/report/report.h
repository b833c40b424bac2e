#pragma once

#include "core/base/output_file.h"
#include "core/workflow/uses.h"

#include <QString>

namespace fraudlens {

/// Throws unless the name ends in .pdf or .html and can be written.
void checkReport(const Destination& destination);

/// Draws charts, so it needs the application's thread.
void writeReport(const Destination& destination, const QString& html);

} // namespace fraudlens

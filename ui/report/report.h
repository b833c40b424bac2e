#pragma once

#include "core/base/output_file.h"
#include "core/workflow/uses.h"

namespace fraudlens {

/// Throws unless the name ends in .pdf or .html and can be written.
void checkReport(const Destination& destination);

void writeReport(const Destination& destination, const ReportContent& content,
                 const std::stop_token& stop = {});

} // namespace fraudlens

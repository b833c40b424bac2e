#pragma once

#include "core/base/output_file.h"
#include "core/explain/importance.h"
#include "core/workflow/open_data.h"

namespace fraudlens {

/// All that a report says. It holds no rows of data.
struct ReportContent {
    std::shared_ptr<const OpenData> open;
    std::shared_ptr<const Comparison> comparison;
    Setup setup;           ///< `selected` names the recommended entry.
    Importance importance; ///< Empty for scores from another tool.
};

/// Throws unless the name ends in .pdf or .html and can be written.
void checkReport(const Destination& destination);

/// Does the slow part, on any thread. An unfinished run or an unmet goal is an InputError.
[[nodiscard]] ReportContent prepareReport(std::shared_ptr<const OpenData> open,
                                          std::shared_ptr<const Comparison> comparison, Setup setup,
                                          const Progress& progress = {},
                                          const std::stop_token& stop = {});

/// Draws charts, so it needs the application's thread.
void writeReport(const Destination& destination, const ReportContent& content);

} // namespace fraudlens

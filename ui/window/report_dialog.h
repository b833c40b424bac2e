#pragma once

#include "core/workflow/setup.h"

#include <functional>

class QWidget;

namespace fraudlens {

/// Asks for what the analyst adds to a report. `usualCurrency` is the one that the data names, if
/// any.
void askForReportDetails(QWidget* window, const ReportDetails& before,
                         const std::string& usualCurrency,
                         const std::function<void(const ReportDetails&)>& then);

} // namespace fraudlens

#pragma once

#include "ui/report/report.h"

#include <QString>

namespace fraudlens {

/// One self-contained page, in the part of HTML that Qt can also lay out for PDF.
[[nodiscard]] QString reportHtml(const ReportContent& content);

} // namespace fraudlens

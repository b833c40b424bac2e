#pragma once

#include "core/base/posix/output_file.h"
#include "core/review/monitor.h"
#include "core/workflow/uses.h"
#include "ui/charts/chart_export.h"

#include <QMap>

#include <optional>
#include <vector>

namespace fraudlens {

/// Throws unless the name ends in .pdf or .html and can be written.
void checkReport(const Destination& destination);

/// Made in three stages, as only the charts need the window's thread and the rest is slow.
class Report {
public:
    explicit Report(const ReportContent& content);
    Report(const Monitoring& monitoring, const std::filesystem::path& book);

    /// On the window's thread. False once every chart is drawn.
    bool drawNextChart();
    void write(const Destination& destination, const std::stop_token& stop = {}) const;

private:
    struct Chart {
        QString blank;
        ChartSpec spec;
        PictureSize size;
        std::optional<ChartPicture> picture;
    };

    void addChart(const QString& blank, ChartSpec spec, double height);
    /// One self-contained page, in the part of HTML that Qt can also lay out for PDF.
    [[nodiscard]] QString html() const;

    QString template_;
    QMap<QString, QString> parts_; ///< The HTML for each blank of the template.
    std::vector<Chart> charts_;
};

} // namespace fraudlens

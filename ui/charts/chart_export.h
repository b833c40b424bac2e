#pragma once

#include "core/base/output_file.h"
#include "ui/charts/chart_spec.h"

#include <QImage>

namespace fraudlens {

struct PictureSize {
    double width = 6; ///< In inches.
    double height = 4;
    int dpi = 300;
};

/// Throws the InputError that exporting to this name at this size would.
void checkPicture(const std::filesystem::path& path, const PictureSize& size);

/// On white, and the same whatever the window's size, scale or theme.
[[nodiscard]] QImage chartImage(const ChartSpec& spec, const PictureSize& size);
[[nodiscard]] QByteArray chartPng(const ChartSpec& spec, const PictureSize& size);

/// PNG, SVG or PDF, by the name's extension.
void exportChart(const Destination& destination, const ChartSpec& spec, const PictureSize& size);

[[nodiscard]] QString lowerExtension(const std::filesystem::path& path);

} // namespace fraudlens

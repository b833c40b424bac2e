#pragma once

#include "ui/charts/chart_export.h"

namespace fraudlens {

/// A window that saves the charts within it, and within its dialogs.
class PictureWriter {
public:
    virtual ~PictureWriter() = default;

    virtual void writePicture(const std::filesystem::path& path, const ChartPicture& picture) = 0;
};

} // namespace fraudlens
